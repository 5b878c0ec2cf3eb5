//! Word choice: the likeliest Haitian for units in their order, by a phrase table and an n-gram model.

use super::haitian::{CLASSES, NAME, NUMBER, PAUSE, STOP, UNKNOWN};
use super::unit::{Role, Unit};
use kreyon_shared::ngram::{Ngram, State};
use kreyon_shared::text::ends_sentence;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::ops::Range;

pub const MAX_PHRASE_UNITS: usize = 4;
/// Stored units per nat of a feature.
pub const FEATURE_SCALE: f32 = 4.0;
pub const FEATURES: usize = 9;
/// Hypotheses kept at each position, and how far behind the best one they may be.
const BEAM: usize = 4;
const MARGIN: f32 = 5.0;

#[derive(Clone, Serialize, Deserialize)]
pub struct Translation {
    pub words: Vec<u32>,
    /// `training::phrases` says what they are.
    pub features: [i8; FEATURES],
}

/// The features' weights, then those of the n-gram model and of a word that the table lacks.
pub type Weights = [f32; FEATURES + 2];
const CONTEXT: usize = FEATURES;
const FALLBACK: usize = FEATURES + 1;

#[derive(Serialize, Deserialize)]
pub struct Chooser {
    /// The classes, then Haitian words in order.
    pub vocabulary: Vec<String>,
    pub context: Ngram,
    #[serde(serialize_with = "super::sorted")]
    pub phrases: FxHashMap<String, Vec<Translation>>,
    pub weights: Weights,
}

/// One way to say some units.
pub struct Arc<'a> {
    pub units: Range<usize>,
    /// As the n-gram model sees it.
    pub words: Cow<'a, [u32]>,
    /// `None` if the rules spell the unit.
    pub features: Option<[i8; FEATURES]>,
}

#[derive(Clone, Copy)]
struct Hypothesis {
    score: f32,
    state: State,
    /// The last arc, and the place of the hypothesis before it in the stack where that arc starts.
    back: (usize, usize),
}

impl Chooser {
    pub fn id(&self, word: &str) -> u32 {
        let class = || CLASSES.iter().position(|class| *class == word);
        let listed = self.vocabulary[CLASSES.len()..].binary_search_by(|listed| listed.as_str().cmp(word));
        listed.ok().map(|at| at + CLASSES.len()).or_else(class).map_or(UNKNOWN, |id| id as u32)
    }

    pub fn ids(&self, words: &str) -> Vec<u32> {
        words.split_whitespace().map(|word| self.id(word)).collect()
    }

    /// Every way to say each run of units, in the order of their starts.
    pub fn arcs<'a>(&'a self, units: &[Unit], by_rule: impl Fn(&Unit) -> String) -> Vec<Arc<'a>> {
        let mut arcs = Vec::new();
        let mut key = String::new();
        for (start, first) in units.iter().enumerate() {
            key.clear();
            let mut is_listed = false;
            let phrase =
                units[start..].iter().take_while(|unit| !matches!(unit.role, Role::Literal | Role::Punctuation));
            for (unit, end) in phrase.zip(start + 1..=start + MAX_PHRASE_UNITS) {
                unit.extend_key(&mut key);
                // A place's name is no place in `Washington Post`.
                let is_name = |at: usize| units.get(at).is_some_and(|unit| unit.role == Role::Name);
                if is_name(start) && (is_name(start.wrapping_sub(1)) || is_name(end)) {
                    continue;
                }
                let found = self.phrases.get(&key).or_else(|| self.as_other_part(unit).filter(|_| end == start + 1));
                for Translation { words, features } in found.into_iter().flatten() {
                    is_listed |= end == start + 1;
                    arcs.push(Arc { units: start..end, words: words.into(), features: Some(*features) });
                }
            }
            if !is_listed {
                let words = match first.role {
                    Role::Punctuation => vec![if first.text.contains(ends_sentence) { STOP } else { PAUSE }],
                    Role::Literal => vec![NUMBER],
                    Role::Name => vec![NAME],
                    _ => self.ids(&by_rule(first)),
                };
                arcs.push(Arc { units: start..start + 1, words: words.into(), features: None });
            }
        }
        arcs
    }

    /// A verb that the table has only as another part of speech, or the reverse.
    fn as_other_part(&self, unit: &Unit) -> Option<&Vec<Translation>> {
        match unit.role {
            Role::Verb => self.phrases.get(&*unit.text),
            Role::Word => self.phrases.get(&format!("{}*", unit.text.strip_suffix('é')?.to_owned() + "er")),
            _ => None,
        }
    }

    /// The best path through `arcs`, which cover `length` units.
    pub fn best<'a, 'b>(&self, arcs: &'b [Arc<'a>], length: usize, weights: &Weights) -> Vec<&'b Arc<'a>> {
        let mut stacks: Vec<Vec<Hypothesis>> = vec![Vec::new(); length + 1];
        stacks[0].push(Hypothesis { score: 0.0, state: self.context.start(), back: (0, 0) });
        for (index, arc) in arcs.iter().enumerate() {
            let (before, after) = stacks.split_at_mut(arc.units.end);
            let stack = &mut after[0];
            let own = arc.features.map_or(weights[FALLBACK], |features| {
                features.iter().zip(weights).map(|(&value, weight)| f32::from(value) * weight).sum::<f32>()
                    / FEATURE_SCALE
            });
            for (place, from) in before[arc.units.start].iter().enumerate() {
                let floor = match &stack[..] {
                    [] => f32::NEG_INFINITY,
                    [best, ..] => {
                        stack.get(BEAM - 1).map_or(f32::NEG_INFINITY, |last| last.score).max(best.score - MARGIN)
                    }
                };
                let mut next = Hypothesis { score: from.score + own, state: from.state, back: (index, place) };
                // The n-gram model only lowers a score, so a hopeless one need not ask it.
                for &word in arc.words.iter() {
                    if next.score < floor {
                        break;
                    }
                    let log_prob;
                    (log_prob, next.state) = self.context.advance(&next.state, word);
                    next.score += weights[CONTEXT] * log_prob;
                }
                if next.score >= floor {
                    insert(stack, next);
                }
            }
        }
        let (mut path, mut end, mut place) = (Vec::new(), length, 0);
        while end > 0 {
            let arc;
            (arc, place) = stacks[end][place].back;
            path.push(&arcs[arc]);
            end = arcs[arc].units.start;
        }
        path.reverse();
        path
    }

    pub fn is_consistent(&self) -> bool {
        let size = self.vocabulary.len();
        let translations = self.phrases.values().flatten();
        size >= CLASSES.len()
            && self.context.vocabulary_size() == size
            && self.weights.iter().all(|weight| weight.abs() < 1e6)
            && translations.flat_map(|translation| &translation.words).all(|&word| (word as usize) < size)
    }
}

/// Keeps the stack best first, with one hypothesis for each state.
fn insert(stack: &mut Vec<Hypothesis>, new: Hypothesis) {
    if let Some(same) = stack.iter().position(|old| old.state == new.state) {
        if stack[same].score >= new.score {
            return;
        }
        stack.remove(same);
    }
    stack.insert(stack.partition_point(|old| old.score >= new.score), new);
    stack.truncate(BEAM);
}
