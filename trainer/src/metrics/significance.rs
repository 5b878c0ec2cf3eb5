//! Whether a difference between two systems could be chance.

/// Up to this many differences, Wilcoxon's test counts every assignment of signs.
const EXACT: usize = 50;

/// Half the width of the 95% interval of resampled scores.
pub fn margin(samples: &[f64]) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    let tail = sorted.len() / 40;
    (sorted[sorted.len() - 1 - tail] - sorted[tail]) / 2.0
}

/// The p-value of the paired bootstrap (Koehn 2004), in sacreBLEU's form, except that equal systems get 1.
pub fn bootstrap(difference: f64, baseline: &[f64], system: &[f64]) -> f64 {
    let differences = || baseline.iter().zip(system).map(|(a, b)| (a - b).abs());
    let mean = differences().sum::<f64>() / baseline.len() as f64;
    let as_large = differences().filter(|found| found - mean >= difference.abs()).count();
    (as_large + 1) as f64 / (baseline.len() + 1) as f64
}

/// The two-sided p-value of Wilcoxon's signed-rank test. Zeros are dropped, and ties share their ranks.
pub fn wilcoxon(mut differences: Vec<f64>) -> f64 {
    differences.retain(|&difference| difference != 0.0);
    differences.sort_by(|a, b| a.abs().total_cmp(&b.abs()));
    // Doubled, so that shared ranks are whole.
    let mut ranks: Vec<usize> = Vec::new();
    for tied in differences.chunk_by(|a, b| a.abs() == b.abs()) {
        ranks.extend(std::iter::repeat_n(2 * ranks.len() + tied.len() + 1, tied.len()));
    }
    let total: usize = ranks.iter().sum();
    let positive: usize = ranks.iter().zip(&differences).filter(|(_, found)| **found > 0.0).map(|(rank, _)| rank).sum();
    let smaller = positive.min(total - positive);
    if ranks.len() > EXACT {
        let variance = ranks.iter().map(|&rank| (rank as f64).powi(2)).sum::<f64>() / 4.0;
        return libm::erfc((total as f64 / 2.0 - smaller as f64) / (2.0 * variance).sqrt());
    }
    let mut chances = vec![0.0; smaller + 1];
    chances[0] = 1.0;
    for rank in ranks {
        for sum in (0..=smaller).rev() {
            chances[sum] = (chances[sum] + sum.checked_sub(rank).map_or(0.0, |rest| chances[rest])) / 2.0;
        }
    }
    (2.0 * chances.iter().sum::<f64>()).min(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wilcoxon_is_scipys() {
        let differences = |count: i32| (0..count).map(|at| f64::from(at * 7 % 23 - 9)).collect();
        for (count, wanted) in [(0, 1.0), (12, 7.77832e-01), (200, 9.10338e-05)] {
            assert!((wilcoxon(differences(count)) / wanted - 1.0).abs() < 1e-4, "{}", wilcoxon(differences(count)));
        }
    }
}
