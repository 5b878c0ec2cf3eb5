//! Runs the channel backwards: what could have been meant by a typed word.

use super::channel::Rule;
use super::trie::{Prefix, Trie};
use super::vocabulary::Vocabulary;
use super::{Reason, SpellingModel};
use crate::ngram::{BOUNDARY, State};
use crate::text::single_spaced;
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const MAX_WORDS: usize = 4;
const MAX_RESULTS: usize = 10;
/// For each letter, which bounds the time and still lets the search reach the end of a long word.
const MAX_EXPANSIONS: usize = 120;
/// Readings this many nats behind the best are dropped.
const MARGIN: f32 = 6.5;
/// Context can make up for a rare word, so rarity counts less than the channel does.
pub(super) const RARITY_WEIGHT: f32 = 0.6;
const GUESS_BEAM: usize = 6;
const GUESS_RULE_COST: f32 = 3.5;

/// A reading, and the rules that lead from it to the typed word.
#[derive(Clone, Default)]
pub(super) struct Derivation<'a> {
    pub text: String,
    pub cost: f32,
    pub rules: Vec<&'a Rule>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Place {
    typed_bytes: usize,
    prefix: Prefix,
    words: [u32; MAX_WORDS],
    word_count: usize,
}

struct Step<'a> {
    place: Place,
    cost: f32,
    /// The previous step, and the rule that led on from it.
    from: Option<(usize, Option<&'a Rule>)>,
}

impl Place {
    /// Reads `typed` as `intended`, if the vocabulary allows it.
    fn after(mut self, typed: &str, intended: &str, trie: &Trie) -> Option<Self> {
        self.typed_bytes += typed.len();
        for byte in intended.bytes() {
            if byte != b' ' {
                self.prefix = trie.step(self.prefix, byte)?;
            } else if self.prefix != Prefix::ROOT {
                *self.words.get_mut(self.word_count)? = trie.word(self.prefix)?;
                self.word_count += 1;
                self.prefix = Prefix::ROOT;
            }
        }
        Some(self)
    }

    fn best_case(&self, vocabulary: &Vocabulary) -> f32 {
        let done: f32 = self.words[..self.word_count].iter().map(|&word| vocabulary.rarity(word)).sum();
        RARITY_WEIGHT * (done + vocabulary.rarity(vocabulary.trie.least_word(self.prefix)))
    }
}

/// Sequences of known words within `budget` nats of `form`, by best-first search of the trie.
pub(super) fn known_readings<'a>(model: &'a SpellingModel, form: &str, budget: f32) -> Vec<Derivation<'a>> {
    let vocabulary = &model.vocabulary;
    let typed = format!(" {form} ");
    let matches = model.channel.matches(&typed, budget);
    let place = Place { typed_bytes: 0, prefix: Prefix::ROOT, words: [0; MAX_WORDS], word_count: 0 };
    let mut steps = vec![Step { place, cost: 0.0, from: None }];
    // The bits of a float that is not negative sort as the float does.
    let mut queue = BinaryHeap::from([Reverse((0u32, 0usize))]);
    let mut seen = FxHashSet::default();
    let mut expansions = vec![0; typed.len() + 1];
    let mut limit = f32::INFINITY;
    let mut found = Vec::new();

    while let Some(Reverse((priority, index))) = queue.pop() {
        let (priority, Step { place, cost, .. }) = (f32::from_bits(priority), &steps[index]);
        let (place, cost) = (*place, *cost);
        if priority > limit || found.len() == MAX_RESULTS {
            break;
        }
        if expansions[place.typed_bytes] == MAX_EXPANSIONS || !seen.insert(place) {
            continue;
        }
        expansions[place.typed_bytes] += 1;
        let Some(next) = typed[place.typed_bytes..].chars().next() else {
            if place.prefix == Prefix::ROOT && place.word_count > 0 {
                limit = limit.min(priority + MARGIN);
                found.push(derivation(vocabulary, &steps, index));
            }
            continue;
        };

        let letter = &typed[place.typed_bytes..][..next.len_utf8()];
        let room = (budget - cost).min(limit - priority);
        let rules = (matches[place.typed_bytes].iter().take_while(|rule| rule.cost <= room))
            .map(|&rule| (&*rule.typed, &*rule.intended, Some(rule)));
        for (typed, intended, rule) in rules.chain([(letter, letter, None)]) {
            let Some(place) = place.after(typed, intended, &vocabulary.trie) else { continue };
            let cost = cost + rule.map_or(0.0, |rule| rule.cost);
            let priority = cost + place.best_case(vocabulary);
            if priority <= limit && expansions[place.typed_bytes] < MAX_EXPANSIONS {
                queue.push(Reverse((priority.to_bits(), steps.len())));
                steps.push(Step { place, cost, from: Some((index, rule)) });
            }
        }
    }
    found
}

fn derivation<'a>(vocabulary: &Vocabulary, steps: &[Step<'a>], last: usize) -> Derivation<'a> {
    let Step { place, cost, from } = steps[last];
    let words = place.words[..place.word_count].iter().filter_map(|&id| vocabulary.word(id));
    let trail = std::iter::successors(from, |&(previous, _)| steps[previous].from);
    Derivation {
        text: words.map(|word| &*word.text).collect::<Vec<_>>().join(" "),
        cost,
        rules: trail.filter_map(|(_, rule)| rule).collect(),
    }
}

/// Respellings of a word that the vocabulary lacks: regular rules only, judged by the letter model.
pub(super) fn guessed_readings<'a>(model: &'a SpellingModel, form: &str) -> Vec<Derivation<'a>> {
    let typed = format!(" {form} ");
    let matches = model.channel.matches(&typed, GUESS_RULE_COST);
    let mut beams: Vec<Vec<(f32, State, Derivation)>> = vec![Vec::new(); typed.len() + 1];
    beams[0].push((0.0, model.letters.start(), Derivation::default()));
    let best_of = |mut beam: Vec<(f32, State, Derivation<'a>)>| {
        beam.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut texts = FxHashSet::default();
        beam.into_iter().filter(move |(_, _, guess)| texts.insert(guess.text.clone())).take(GUESS_BEAM)
    };

    for (at, next) in typed.char_indices() {
        let letter = &typed[at..][..next.len_utf8()];
        let is_regular = |rule: &&&Rule| {
            !rule.typed.is_empty() && !matches!(rule.reason, Reason::Split | Reason::Typo | Reason::Abbreviation)
        };
        for (score, state, guess) in best_of(std::mem::take(&mut beams[at])) {
            let rules = matches[at].iter().filter(is_regular).map(|&rule| (&*rule.typed, &*rule.intended, Some(rule)));
            for (typed, intended, rule) in rules.chain([(letter, letter, None)]) {
                let cost = rule.map_or(0.0, |rule| rule.cost);
                let (mut score, mut state, mut guess) = (score + cost, state, guess.clone());
                let intended = if guess.text.is_empty() { intended.trim_start() } else { intended };
                for byte in intended.bytes() {
                    let log_prob;
                    (log_prob, state) =
                        model.letters.advance(&state, if byte == b' ' { BOUNDARY } else { byte.into() });
                    score -= log_prob;
                }
                guess.text.push_str(intended);
                guess.cost += cost;
                guess.rules.extend(rule);
                beams[at + typed.len()].push((score, state, guess));
            }
        }
    }
    let guesses = best_of(beams.pop().unwrap_or_default()).take(3).map(|(_, _, guess)| guess);
    guesses.map(|guess| Derivation { text: single_spaced(&guess.text), ..guess }).collect()
}
