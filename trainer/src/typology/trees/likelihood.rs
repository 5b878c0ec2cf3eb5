//! Felsenstein's likelihood under RAxML's BINGAMMA: two states at their observed frequencies, and four rates.

use super::tree::{SHORTEST, Tree};
use crate::typology::Matrix;
use rustc_hash::FxHashMap;
use statrs::function::gamma::gamma_lr;
use std::collections::BTreeMap;
use std::rc::Rc;

const RATES: usize = 4;
const LENGTHS: [f64; 2] = [SHORTEST, 10.0];
const SHAPES: [f64; 2] = [0.02, 1000.0];

pub struct Patterns {
    /// Each distinct column, and how often it occurs.
    pub columns: Vec<(Vec<Option<bool>>, f64)>,
    /// Of absence and of presence.
    frequencies: [f64; 2],
}

/// For each pattern, state and rate: the likelihood of the leaves on one side of a branch.
type Side = Rc<[[[f64; RATES]; 2]]>;

/// A tree and a gamma shape. It remembers each side until a branch in it changes.
#[derive(Clone)]
pub struct Fit<'a> {
    patterns: &'a Patterns,
    tree: Tree,
    shape: f64,
    /// How fast a state is forgotten, at each rate.
    speeds: [f64; RATES],
    /// By a node and the neighbour that it is seen from.
    sides: FxHashMap<[usize; 2], Side>,
}

impl Patterns {
    pub fn of(matrix: &Matrix, columns: impl Iterator<Item = usize>) -> Self {
        let (mut counts, mut states) = (BTreeMap::new(), [0.0; 2]);
        for at in columns {
            let column: Vec<_> = matrix.rows.iter().map(|row| row[at]).collect();
            column.iter().flatten().for_each(|&state| states[usize::from(state)] += 1.0);
            *counts.entry(column).or_insert(0.0) += 1.0;
        }
        let present = (states[1] / f64::max(states[0] + states[1], 1.0)).clamp(0.001, 0.999);
        Self { columns: counts.into_iter().collect(), frequencies: [1.0 - present, present] }
    }
}

/// The point in a positive range below which `is_below` holds, to one part in `2^steps` of the range's logarithm.
fn crossing([mut low, mut high]: [f64; 2], steps: usize, mut is_below: impl FnMut(f64) -> bool) -> f64 {
    for _ in 0..steps {
        let middle = low.sqrt() * high.sqrt();
        *(if is_below(middle) { &mut low } else { &mut high }) = middle;
    }
    low
}

/// The mean of each quarter of a gamma distribution whose own mean is 1 (Yang, 1994).
fn gamma_rates(shape: f64) -> [f64; RATES] {
    let mean_below = |quarters: usize| match quarters {
        0 | RATES => quarters as f64,
        _ => {
            let bound = crossing([1e-60, 1e4], 50, |x| gamma_lr(shape, x) < quarters as f64 / RATES as f64);
            gamma_lr(shape + 1.0, bound) * RATES as f64
        }
    };
    std::array::from_fn(|quarter| mean_below(quarter + 1) - mean_below(quarter))
}

impl<'a> Fit<'a> {
    pub fn new(mut tree: Tree, patterns: &'a Patterns) -> Self {
        // A branch of no length would make some characters impossible.
        for [a, b] in tree.branches(0, 0) {
            let length = tree.unlink(a, b);
            tree.link(a, b, length.max(0.01));
        }
        let mut fit = Self { patterns, tree, shape: 1.0, speeds: [0.0; RATES], sides: FxHashMap::default() };
        fit.set_shape(1.0);
        fit
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// The tree, its log-likelihood and the gamma shape.
    pub fn into_parts(mut self) -> (Tree, [f64; 2]) {
        let figures = [self.log_likelihood(0), self.shape];
        (self.tree, figures)
    }

    pub fn link(&mut self, a: usize, b: usize, length: f64) {
        self.forget_around(a, b);
        self.tree.link(a, b, length);
    }

    pub fn unlink(&mut self, a: usize, b: usize) -> f64 {
        self.forget_around(a, b);
        self.sides.remove(&[a, b]);
        self.sides.remove(&[b, a]);
        self.tree.unlink(a, b)
    }

    /// Forgets the sides that hold the branch between two nodes.
    fn forget_around(&mut self, a: usize, b: usize) {
        let mut waiting = vec![[a, b], [b, a]];
        while let Some([node, from]) = waiting.pop() {
            let held = self.tree.onward(node, from).filter(|&(next, _)| self.sides.remove(&[node, next]).is_some());
            waiting.extend(held.map(|(next, _)| [next, node]));
        }
    }

    fn set_shape(&mut self, shape: f64) {
        let [absent, present] = self.patterns.frequencies;
        (self.shape, self.speeds) = (shape, gamma_rates(shape).map(|rate| rate / (2.0 * absent * present)));
        self.sides.clear();
    }

    fn side(&mut self, node: usize, from: usize) -> Side {
        if let Some(side) = self.sides.get(&[node, from]) {
            return side.clone();
        }
        let side = match self.tree.onward(node, from).collect::<Vec<_>>()[..] {
            [first, second] => {
                let children = [first, second].map(|(child, length)| (self.side(child, node), length));
                self.joined(children)
            }
            _ => {
                let fits = |seen: Option<bool>| [false, true].map(|state| [f64::from(seen != Some(!state)); RATES]);
                self.patterns.columns.iter().map(|(states, _)| fits(states[node])).collect()
            }
        };
        self.sides.entry([node, from]).or_insert(side).clone()
    }

    /// The side of a node with two children, each at the end of a branch.
    fn joined(&self, [(first, first_length), (second, second_length)]: [(Side, f64); 2]) -> Side {
        let (memories, [absent, present]) =
            ([first_length, second_length].map(|length| self.memory(length)), self.patterns.frequencies);
        let carried = |side: &[[f64; RATES]; 2], memory: &[f64; RATES], state: usize, rate: usize| {
            let mean = absent * side[0][rate] + present * side[1][rate];
            mean + memory[rate] * (side[state][rate] - mean)
        };
        let both = |(first, second)| {
            std::array::from_fn(|state| {
                std::array::from_fn(|rate| {
                    carried(first, &memories[0], state, rate) * carried(second, &memories[1], state, rate)
                })
            })
        };
        first.iter().zip(second.iter()).map(both).collect()
    }

    /// For each rate, the chance that a state is not drawn anew along a branch.
    fn memory(&self, length: f64) -> [f64; RATES] {
        self.speeds.map(|speed| (-speed * length).exp())
    }

    /// Each pattern's likelihood across a branch is a constant plus a multiple of each [`Self::memory`].
    fn terms(&self, near: &Side, far: &Side) -> Vec<(f64, [f64; RATES])> {
        let [absent, present] = self.patterns.frequencies;
        let terms = |(near, far): (&[[f64; RATES]; 2], &[[f64; RATES]; 2])| {
            let mean = |side: &[[f64; RATES]; 2], rate: usize| absent * side[0][rate] + present * side[1][rate];
            let apart: [f64; RATES] = std::array::from_fn(|rate| mean(near, rate) * mean(far, rate));
            let tied = |rate: usize| absent * near[0][rate] * far[0][rate] + present * near[1][rate] * far[1][rate];
            (apart.iter().sum(), std::array::from_fn(|rate| tied(rate) - apart[rate]))
        };
        near.iter().zip(far.iter()).map(terms).collect()
    }

    fn across(&self, near: &Side, far: &Side, length: f64) -> f64 {
        let memory = self.memory(length);
        let each = self.terms(near, far).into_iter().map(|(constant, factors)| constant + dot(&factors, &memory));
        let weighted = |(sum, (_, count)): (f64, &(_, f64))| count * (sum / RATES as f64).max(f64::MIN_POSITIVE).ln();
        each.zip(&self.patterns.columns).map(weighted).sum()
    }

    /// It is the same at any node, and quickest near the last change.
    pub fn log_likelihood(&mut self, node: usize) -> f64 {
        let (next, length) = self.tree.onward(node, node).next().expect("the node is linked");
        let (near, far) = (self.side(node, next), self.side(next, node));
        self.across(&near, &far, length)
    }

    /// The log-likelihood if `subtree`, seen from `stem`, hung by its own branch from the middle of another.
    pub fn if_grafted(&mut self, [subtree, stem]: [usize; 2], [a, b]: [usize; 2]) -> f64 {
        let half = self.tree.length(a, b) / 2.0;
        let (halves, far) = ([(self.side(a, b), half), (self.side(b, a), half)], self.side(subtree, stem));
        self.across(&self.joined(halves), &far, self.tree.length(subtree, stem))
    }

    pub fn tune_branch(&mut self, a: usize, b: usize) {
        let (near, far) = (self.side(a, b), self.side(b, a));
        let terms = self.terms(&near, &far);
        let best = crossing(LENGTHS, 14, |length| {
            let memory = self.memory(length);
            let falls: [f64; RATES] = std::array::from_fn(|rate| memory[rate] * self.speeds[rate]);
            let each =
                terms.iter().map(|(constant, factors)| dot(factors, &falls) / (constant + dot(factors, &memory)));
            each.zip(&self.patterns.columns).map(|(fall, (_, count))| fall * count).sum::<f64>() < 0.0
        });
        self.tree.unlink(a, b);
        self.link(a, b, best);
    }

    pub fn tune_shape(&mut self) {
        let mut at = |shape| {
            self.set_shape(shape);
            self.log_likelihood(0)
        };
        let best = crossing(SHAPES, 12, |shape| at(shape) < at(shape * 1.001));
        self.set_shape(best);
    }
}

fn dot(a: &[f64; RATES], b: &[f64; RATES]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_exponential_distribution_has_the_rates_of_its_quarters() {
        // The mean of e⁻ˣ above its quantile x is x + 1.
        let above = |share: f64| share * (1.0 - share.ln());
        let expected = [above(1.0) - above(0.75), above(0.75) - above(0.5), above(0.5) - above(0.25), above(0.25)];
        let found = super::gamma_rates(1.0);
        assert!(found.iter().zip(expected).all(|(rate, part)| (rate - 4.0 * part).abs() < 1e-9), "{found:?}");
    }
}
