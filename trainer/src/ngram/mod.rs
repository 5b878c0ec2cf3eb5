//! Estimates one back-off model from several kinds of text: smooth each, mix, prune.

mod gram;
mod kneser_ney;
mod mixture;

use crate::recipe::NgramShape;
use kneser_ney::KneserNey;
use kreyon_shared::ngram::Ngram;
use mixture::Mixture;
use rayon::prelude::*;

/// One kind of text. Sequences do not hold the boundary token.
pub struct Component {
    pub weight: f64,
    pub sequences: Vec<Vec<u32>>,
}

pub fn estimate(components: &[Component], vocabulary_size: usize, shape: NgramShape) -> Ngram {
    let smoothed =
        |component: &Component| (component.weight, KneserNey::new(&component.sequences, vocabulary_size, shape.order));
    let models: Vec<_> = components.par_iter().map(smoothed).collect();
    let mut mixture = Mixture::new(&models, vocabulary_size, shape.order);
    if let Some(limit) = shape.limit {
        mixture.prune(limit);
    }
    mixture.into_ngram()
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::prelude::*;

    #[test]
    fn every_history_gives_a_distribution_even_mixed_and_pruned() {
        let mut random = rand::rngs::ChaCha8Rng::seed_from_u64(1);
        let mut component = |weight, skew: i32| {
            let mut token = || 1 + (random.random::<f32>().powi(skew) * 25.0) as u32;
            Component { weight, sequences: (0..300).map(|index| (0..index % 9).map(|_| token()).collect()).collect() }
        };
        let components = [component(1.0, 2), component(0.3, 4)];
        for limit in [None, Some(150)] {
            let ngram = estimate(&components, 30, NgramShape { order: 4, limit });
            for sequence in &components[0].sequences[..60] {
                let state = sequence.iter().fold(ngram.start(), |state, &token| ngram.advance(&state, token).1);
                let total: f32 = (0..30).map(|token| ngram.advance(&state, token).0.exp()).sum();
                // Each stored value is rounded to an eighth of a nat.
                assert!((0.87..1.15).contains(&total), "{total} after {sequence:?} with limit {limit:?}");
            }
        }
    }
}
