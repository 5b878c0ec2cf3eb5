//! Several smoothed models as one back-off model, which can be pruned.

use super::{gram::Gram, kneser_ney::KneserNey};
use kreyon_shared::ngram::{Entry, Ngram};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Mixture {
    /// Index `n - 1` has the n-grams, sorted.
    orders: Vec<Vec<Mixed>>,
}

struct Mixed {
    gram: Gram,
    probability: f64,
    /// Of the whole gram, history included.
    joint: f64,
    /// Of the last token after a history that is one token shorter.
    lower: f64,
}

impl Mixture {
    /// Each model counts by its weight times how likely it finds the history, so each
    /// prevails in its own kind of text.
    pub fn new(models: &[(f64, KneserNey)], vocabulary_size: usize, order: usize) -> Self {
        let total_weight: f64 = models.iter().map(|(weight, _)| weight).sum();
        let mut orders: Vec<Vec<Mixed>> = Vec::new();
        for length in 1..=order {
            let mut grams: Vec<Gram> = match length {
                1 => (0..vocabulary_size as u32).map(|token| Gram::of(&[token])).collect(),
                _ => models.iter().flat_map(|(_, model)| model.grams(length)).collect(),
            };
            grams.par_sort_unstable();
            grams.dedup();
            let shorter = orders.last().map_or(&[][..], Vec::as_slice);
            let mix_family = |family: &[Gram]| {
                let share = |(weight, model): &(f64, KneserNey)| {
                    let prefixes = std::iter::successors(Some(family[0].history()), |gram| Some(gram.history()));
                    let chain =
                        prefixes.zip((1..length).rev()).map(|(prefix, length)| model.probability(prefix, length));
                    weight / total_weight * chain.product::<f64>()
                };
                let shares: Vec<f64> = models.iter().map(share).collect();
                let mix = |&gram: &Gram| {
                    let joint: f64 = models
                        .iter()
                        .zip(&shares)
                        .map(|((_, model), share)| share * model.probability(gram, length))
                        .sum();
                    let lower = shorter.binary_search_by_key(&gram.suffix(length - 1), |mixed| mixed.gram);
                    Mixed {
                        gram,
                        probability: joint / shares.iter().sum::<f64>(),
                        joint,
                        lower: lower.map_or(0.0, |at| shorter[at].probability),
                    }
                };
                family.iter().map(mix).collect::<Vec<_>>()
            };
            let mixed = grams.par_chunk_by(|a, b| a.history() == b.history()).flat_map_iter(mix_family).collect();
            orders.push(mixed);
        }
        Self { orders }
    }

    /// Keeps the `limit` longer n-grams that backing off would predict worst, and what they rest on.
    pub fn prune(&mut self, limit: usize) {
        let worth = |order: &Vec<Mixed>| -> Vec<f64> {
            let backoffs = backoffs(order);
            let loss = |mixed: &Mixed| {
                let fallback = backoffs[&mixed.gram.history()] * mixed.lower;
                mixed.joint * ((mixed.probability / fallback).ln() - 1.0 + fallback / mixed.probability)
            };
            order.iter().map(loss).collect()
        };
        let worths: Vec<Vec<f64>> = self.orders[1..].iter().map(worth).collect();
        let mut ranked = worths.concat();
        if ranked.len() <= limit {
            return;
        }
        let threshold = *ranked.select_nth_unstable_by(limit, |a, b| b.total_cmp(a)).1;
        let mut needed = FxHashSet::default();
        for (index, (order, worths)) in self.orders[1..].iter_mut().zip(worths).enumerate().rev() {
            let mut worths = worths.into_iter();
            order.retain(|mixed| worths.next().is_some_and(|worth| worth > threshold) || needed.contains(&mixed.gram));
            needed = order.iter().flat_map(|mixed| [mixed.gram.history(), mixed.gram.suffix(index + 1)]).collect();
        }
    }

    pub fn into_ngram(self) -> Ngram {
        let entries = |(index, order): (usize, &Vec<Mixed>)| {
            let backoffs = self.orders.get(index + 1).map(|longer| backoffs(longer)).unwrap_or_default();
            let entry = |mixed: &Mixed| Entry {
                gram: mixed.gram.tokens(index + 1),
                log_prob: mixed.probability.ln() as f32,
                log_backoff: backoffs.get(&mixed.gram).map_or(0.0, |backoff| backoff.ln() as f32),
            };
            order.iter().map(entry).collect()
        };
        Ngram::new(&self.orders.iter().enumerate().map(entries).collect::<Vec<_>>())
    }
}

/// The weight that makes each history's probabilities sum to one.
fn backoffs(order: &[Mixed]) -> FxHashMap<Gram, f64> {
    let of_family = |family: &[Mixed]| {
        let rest = |part: fn(&Mixed) -> f64| (1.0 - family.iter().map(part).sum::<f64>()).max(1e-9);
        (family[0].gram.history(), rest(|mixed| mixed.probability) / rest(|mixed| mixed.lower))
    };
    order.chunk_by(|a, b| a.gram.history() == b.gram.history()).map(of_family).collect()
}
