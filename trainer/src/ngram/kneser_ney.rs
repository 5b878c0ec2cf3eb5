//! Interpolated modified Kneser-Ney smoothing (Chen and Goodman, 1998).

use super::gram::Gram;
use kreyon_shared::ngram::BOUNDARY;
use rustc_hash::FxHashMap;

pub struct KneserNey {
    vocabulary_size: usize,
    /// Index `n - 1` is for n-grams.
    orders: Vec<Order>,
}

struct Order {
    /// Raw counts at the top order and after a boundary; otherwise the number of distinct tokens before.
    counts: FxHashMap<Gram, u32>,
    /// For counts of 0, 1, 2, and 3 or more.
    discounts: [f64; 4],
    /// Each history's total count, and how much of that is discounted.
    histories: FxHashMap<Gram, (f64, f64)>,
}

impl KneserNey {
    pub fn new(sequences: &[Vec<u32>], vocabulary_size: usize, order: usize) -> Self {
        let mut counts: Vec<FxHashMap<Gram, u32>> = vec![FxHashMap::default(); order];
        for sequence in sequences {
            let padded = [&[BOUNDARY], &sequence[..], &[BOUNDARY]].concat();
            for end in 2..=padded.len() {
                let tokens = &padded[end.saturating_sub(order)..end];
                *counts[tokens.len() - 1].entry(Gram::of(tokens)).or_default() += 1;
            }
        }
        for length in (1..order).rev() {
            let (shorter, longer) = counts.split_at_mut(length);
            for gram in longer[0].keys() {
                *shorter[length - 1].entry(gram.suffix(length)).or_default() += 1;
            }
        }
        Self { vocabulary_size, orders: counts.into_iter().map(Order::new).collect() }
    }

    pub fn grams(&self, length: usize) -> impl Iterator<Item = Gram> {
        self.orders[length - 1].counts.keys().copied()
    }

    /// Of the gram's last token, given the others.
    pub fn probability(&self, gram: Gram, length: usize) -> f64 {
        let mut probability = 1.0 / self.vocabulary_size as f64;
        for (order, length) in self.orders.iter().zip(1..=length) {
            let gram = gram.suffix(length);
            let Some((total, discounted)) = order.histories.get(&gram.history()) else { break };
            let count = order.counts.get(&gram).copied().unwrap_or(0);
            probability =
                (f64::from(count) - order.discounts[count.min(3) as usize] + discounted * probability) / total;
        }
        probability
    }
}

impl Order {
    fn new(counts: FxHashMap<Gram, u32>) -> Self {
        let mut grams_seen = [0.0; 6];
        counts.values().for_each(|&count| grams_seen[count.min(5) as usize] += 1.0);
        let ratio = grams_seen[1] / (grams_seen[1] + 2.0 * grams_seen[2]);
        let discounts = [0, 1, 2, 3].map(|times: usize| {
            let count = times as f64;
            let estimate = count - (count + 1.0) * ratio * grams_seen[times + 1] / grams_seen[times];
            // Too little text gives no estimate; KenLM then takes half the count, too.
            if estimate > 0.0 && estimate < count { estimate } else { count / 2.0 }
        });
        let mut histories: FxHashMap<Gram, (f64, f64)> = FxHashMap::default();
        for (gram, &count) in &counts {
            let (total, discounted) = histories.entry(gram.history()).or_default();
            *total += f64::from(count);
            *discounted += discounts[count.min(3) as usize];
        }
        Self { counts, discounts, histories }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn discounts_follow_chen_and_goodman() {
        // Four grams seen once, two twice, one three times, one four times: Y = 4 / (4 + 2 × 2).
        let counts = [1, 1, 1, 1, 2, 2, 3, 4].into_iter().zip(0..).map(|(count, token)| (Gram::of(&[token]), count));
        assert_eq!(Order::new(counts.collect()).discounts, [0.0, 0.5, 1.25, 1.0]);
    }

    #[test]
    fn a_word_with_many_predecessors_is_likelier_in_a_new_place() {
        // Token 2 is commoner, but only ever follows token 1.
        let mut sequences = vec![vec![1, 2]; 9];
        sequences.extend([vec![4, 3], vec![5, 3], vec![6, 3]]);
        let model = KneserNey::new(&sequences, 8, 2);
        let after_new = |token| model.probability(Gram::of(&[7, token]), 2);
        assert!(after_new(3) > after_new(2));
        assert!(((0..8).map(after_new).sum::<f64>() - 1.0).abs() < 1e-9);
    }
}
