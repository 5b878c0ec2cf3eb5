//! A back-off n-gram model as a trie of sorted arrays, with a byte for each probability.

use crate::container::require;
use serde::{Deserialize, Serialize};

pub const MAX_ORDER: usize = 6;
/// The token that both opens and closes a sequence.
pub const BOUNDARY: u32 = 0;
/// Nats per stored unit.
const STEP: f32 = 0.125;

/// One n-gram of a model to be built, with natural logarithms.
pub struct Entry {
    pub gram: Vec<u32>,
    pub log_prob: f32,
    pub log_backoff: f32,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Vec<PackedLevel>", into = "Vec<PackedLevel>")]
pub struct Ngram {
    levels: Vec<Level>,
}

#[derive(Clone, Default)]
struct Level {
    tokens: Vec<u32>,
    costs: Vec<u8>,
    backoffs: Vec<i8>,
    /// Node `i` has the children `children[i]..children[i + 1]` in the next level.
    children: Vec<u32>,
}

/// As much of the history as the model can still tell apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct State {
    nodes: [u32; MAX_ORDER],
    length: u32,
}

impl Ngram {
    /// Each order's entries must be sorted. The first order lists every token, and an n-gram's
    /// prefix and suffix must be listed too.
    pub fn new(orders: &[Vec<Entry>]) -> Self {
        let level = |(depth, entries): (usize, &Vec<Entry>)| {
            let mut level = Level::default();
            for entry in entries {
                level.tokens.push(entry.gram[depth]);
                level.costs.push((-entry.log_prob / STEP).round() as u8);
            }
            if let Some(longer) = orders.get(depth + 1) {
                let mut end = 0;
                level.children.push(0);
                for entry in entries {
                    end += longer[end..].iter().take_while(|child| child.gram.starts_with(&entry.gram)).count();
                    level.children.push(end as u32);
                    level.backoffs.push((entry.log_backoff / STEP).round() as i8);
                }
            }
            level
        };
        Self { levels: orders.iter().enumerate().map(level).collect() }
    }

    pub fn vocabulary_size(&self) -> usize {
        self.levels[0].tokens.len()
    }

    /// How many n-grams each order has.
    pub fn sizes(&self) -> Vec<usize> {
        self.levels.iter().map(|level| level.tokens.len()).collect()
    }

    pub fn start(&self) -> State {
        self.advance(&State::default(), BOUNDARY).1
    }

    /// The natural log probability of `token`, and the state after it.
    pub fn advance(&self, state: &State, token: u32) -> (f32, State) {
        let mut next = State::default();
        next.nodes[0] = token;
        let mut matched = 0;
        while matched < state.length as usize {
            let children = self.children(matched, state.nodes[matched]);
            let Ok(at) = self.levels[matched + 1].tokens[children.clone()].binary_search(&token) else {
                break;
            };
            matched += 1;
            next.nodes[matched] = (children.start + at) as u32;
        }
        let cost = self.levels[matched].costs[next.nodes[matched] as usize];
        let backoff: i32 = (matched..state.length as usize)
            .map(|depth| i32::from(self.levels[depth].backoffs[state.nodes[depth] as usize]))
            .sum();

        // Dropping contexts that predict nothing lets a decoder merge more states.
        let mut length = (matched + 1).min(self.levels.len() - 1);
        while length > 0 && self.children(length - 1, next.nodes[length - 1]).is_empty() {
            length -= 1;
        }
        next.nodes[length..].fill(0);
        next.length = length as u32;
        ((backoff - i32::from(cost)) as f32 * STEP, next)
    }

    /// The natural log probability of each token of a sequence and then of its end.
    pub fn log_probs(&self, tokens: impl IntoIterator<Item = u32>) -> impl Iterator<Item = f32> {
        tokens.into_iter().chain([BOUNDARY]).scan(self.start(), |state, token| {
            let log_prob;
            (log_prob, *state) = self.advance(state, token);
            Some(log_prob)
        })
    }

    fn children(&self, depth: usize, node: u32) -> std::ops::Range<usize> {
        let starts = &self.levels[depth].children;
        starts[node as usize] as usize..starts[node as usize + 1] as usize
    }
}

/// A level on disk. Counts and gaps are small numbers, which deflate well.
#[derive(Serialize, Deserialize)]
struct PackedLevel {
    family_sizes: Vec<u32>,
    token_gaps: Vec<u32>,
    #[serde(with = "serde_bytes")]
    costs: Vec<u8>,
    backoffs: Vec<i8>,
}

impl From<Ngram> for Vec<PackedLevel> {
    fn from(ngram: Ngram) -> Self {
        let mut families = vec![0, ngram.vocabulary_size() as u32];
        let pack = |level: Level| {
            let mut token_gaps = level.tokens.clone();
            for family in families.windows(2) {
                for at in (family[0] + 1..family[1]).map(|at| at as usize) {
                    token_gaps[at] -= level.tokens[at - 1];
                }
            }
            let family_sizes = families.windows(2).map(|family| family[1] - family[0]).collect();
            families = level.children;
            PackedLevel { family_sizes, token_gaps, costs: level.costs, backoffs: level.backoffs }
        };
        ngram.levels.into_iter().map(pack).collect()
    }
}

impl TryFrom<Vec<PackedLevel>> for Ngram {
    type Error = &'static str;

    fn try_from(packed: Vec<PackedLevel>) -> Result<Self, Self::Error> {
        const FAULT: &str = "the n-gram tables disagree";
        require((1..=MAX_ORDER).contains(&packed.len()) && !packed[0].costs.is_empty(), FAULT)?;
        let mut levels: Vec<Level> = Vec::new();
        for PackedLevel { family_sizes, token_gaps: mut tokens, costs, backoffs } in packed {
            let mut starts = vec![0u32];
            let mut end = 0usize;
            for size in family_sizes {
                let start = end;
                end = end.saturating_add(size as usize);
                let family = tokens.get_mut(start..end).ok_or(FAULT)?;
                for at in 1..family.len() {
                    family[at] = family[at].wrapping_add(family[at - 1]);
                }
                starts.push(end as u32);
            }
            require(end == tokens.len() && end == costs.len(), FAULT)?;
            if let Some(parent) = levels.last_mut() {
                let nodes = parent.tokens.len();
                require(starts.len() == nodes + 1 && parent.backoffs.len() == nodes, FAULT)?;
                parent.children = starts;
            }
            levels.push(Level { tokens, costs, backoffs, children: Vec::new() });
        }
        Ok(Self { levels })
    }
}
