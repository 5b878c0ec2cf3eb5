//! Word alignment: IBM model 1 with a pull to the diagonal, trained in both directions to agree.

use rustc_hash::FxHashMap;

const ITERATIONS: usize = 6;
/// How sharply a link's prior falls with its distance from the diagonal, per word.
const TENSION: f32 = 0.3;
const UNALIGNED: f32 = 0.15;
/// A link is made from this mean of its two posteriors.
const THRESHOLD: f32 = 0.42;
/// Stands for the word that an unaligned one is linked to.
pub const NOTHING: u32 = u32::MAX;

/// The ids of a source and of its target.
pub type Pair = [Vec<u32>; 2];

/// For a source and a target word, the probability of the target given the source, then of the reverse.
#[derive(Default)]
pub struct Aligner(FxHashMap<(u32, u32), [f32; 2]>);

impl Aligner {
    pub fn train(pairs: &[&Pair]) -> Self {
        let mut aligner = Self::default();
        for iteration in 0..ITERATIONS {
            let mut counts: FxHashMap<(u32, u32), [f32; 2]> = FxHashMap::default();
            for pair @ [source, target] in pairs.iter().copied() {
                let mut left = [vec![1.0; target.len()], vec![1.0; source.len()]];
                for (cell, [forward, backward]) in aligner.posteriors(pair).into_iter().enumerate() {
                    let (at, to) = (cell / target.len(), cell % target.len());
                    // Agreement on links is worth asking for once the first guesses are in.
                    let shares = if iteration < 2 { [forward, backward] } else { [forward * backward; 2] };
                    if shares[0].max(shares[1]) > 1e-4 {
                        let count = counts.entry((source[at], target[to])).or_default();
                        *count = [count[0] + shares[0], count[1] + shares[1]];
                        left[0][to] -= shares[0];
                        left[1][at] -= shares[1];
                    }
                }
                for (&word, left) in target.iter().zip(&left[0]) {
                    counts.entry((NOTHING, word)).or_default()[0] += left.max(0.0);
                }
                for (&word, left) in source.iter().zip(&left[1]) {
                    counts.entry((word, NOTHING)).or_default()[1] += left.max(0.0);
                }
            }
            let mut totals: [FxHashMap<u32, f32>; 2] = Default::default();
            for (&(source, target), count) in &counts {
                *totals[0].entry(source).or_default() += count[0];
                *totals[1].entry(target).or_default() += count[1];
            }
            // The added constant keeps a rare word from claiming its whole sentence.
            for (&(source, target), count) in &mut counts {
                *count = [count[0] / (totals[0][&source] + 0.5), count[1] / (totals[1][&target] + 0.5)];
            }
            aligner = Self(counts);
        }
        aligner
    }

    pub fn probabilities(&self, source: u32, target: u32) -> [f32; 2] {
        self.0.get(&(source, target)).copied().unwrap_or_default().map(|probability| probability + 1e-6)
    }

    /// Of each link in both directions, with the source's words as rows.
    fn posteriors(&self, [source, target]: &Pair) -> Vec<[f32; 2]> {
        let (rows, columns) = (source.len(), target.len());
        let mut priors = [vec![0.0; columns], vec![0.0; rows]];
        let mut cells = Vec::with_capacity(rows * columns);
        for (at, to) in (0..rows).flat_map(|at| (0..columns).map(move |to| (at, to))) {
            let offset = (at as f32 + 0.5) / rows as f32 - (to as f32 + 0.5) / columns as f32;
            let prior = (-TENSION * offset.abs() * rows.max(columns) as f32).exp();
            priors[0][to] += prior;
            priors[1][at] += prior;
            cells.push(self.probabilities(source[at], target[to]).map(|probability| probability * prior));
        }
        let mut totals = priors;
        totals[0]
            .iter_mut()
            .zip(target)
            .for_each(|(total, &word)| *total *= UNALIGNED * self.probabilities(NOTHING, word)[0]);
        totals[1]
            .iter_mut()
            .zip(source)
            .for_each(|(total, &word)| *total *= UNALIGNED * self.probabilities(word, NOTHING)[1]);
        for (index, cell) in cells.iter().enumerate() {
            totals[0][index % columns] += cell[0];
            totals[1][index / columns] += cell[1];
        }
        for (index, cell) in cells.iter_mut().enumerate() {
            *cell = [cell[0] / totals[0][index % columns], cell[1] / totals[1][index / columns]];
        }
        cells
    }

    /// The places of the source and target words that translate each other.
    pub fn links(&self, pair: &Pair) -> Vec<(usize, usize)> {
        let cells = self.posteriors(pair).into_iter().enumerate();
        let linked = cells.filter(|(_, [forward, backward])| forward + backward >= 2.0 * THRESHOLD);
        linked.map(|(cell, _)| (cell / pair[1].len(), cell % pair[1].len())).collect()
    }
}
