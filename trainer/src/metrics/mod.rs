//! Measures of a model's output against references.

mod bleu;
pub mod chrf;
mod significance;
pub mod spelling;
pub mod translation;

use rustc_hash::FxHashMap;
use std::hash::Hash;

/// For each order of n-gram, how many the hypotheses have, the references have, and both have.
#[derive(Clone, Copy)]
struct Overlaps<const ORDERS: usize>([[usize; 3]; ORDERS]);

impl<const ORDERS: usize> Default for Overlaps<ORDERS> {
    fn default() -> Self {
        Self([[0; 3]; ORDERS])
    }
}

impl<const ORDERS: usize> Overlaps<ORDERS> {
    fn plus(self, other: Self) -> Self {
        Self(std::array::from_fn(|order| std::array::from_fn(|kind| self.0[order][kind] + other.0[order][kind])))
    }
}

fn overlap<T: Hash + Eq>([hypothesis, reference]: &[Vec<T>; 2], order: usize) -> [usize; 3] {
    let mut unmatched = FxHashMap::with_capacity_and_hasher(reference.len(), Default::default());
    reference.windows(order).for_each(|gram| *unmatched.entry(gram).or_insert(0_usize) += 1);
    let mut matched = 0;
    for gram in hypothesis.windows(order) {
        if let Some(left @ 1..) = unmatched.get_mut(gram) {
            *left -= 1;
            matched += 1;
        }
    }
    [hypothesis.windows(order).len(), reference.windows(order).len(), matched]
}
