//! Runs the channel backwards: what could have been meant by a typed word.

use super::channel::Rule;
use super::trie::{Letters, Prefix, Trie};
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
/// Dearer moves are put off, since most would reach a byte that has had its turns by then.
const LOOK_AHEAD: f32 = 2.5;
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
    prefix: Prefix,
    words: [u32; MAX_WORDS],
    word_count: u8,
}

struct Step<'a> {
    place: Place,
    cost: f32,
    best_case: f32,
    /// The previous step, and the rule that led on from it.
    from: Option<(u32, Option<&'a Rule>)>,
}

/// A rule that matches at some typed byte, or the letter there as it stands.
struct Move<'a, 'typed> {
    cost: f32,
    /// Most moves fail at their first letter, which this shows without a look at the rule.
    opening: Letters,
    end: usize,
    intended: &'typed str,
    rule: Option<&'a Rule>,
}

/// What is still to be tried, in the order of its priority.
struct Agenda {
    /// Of steps, for each typed byte, so that one is dropped whole once its byte has had its turns. The last is of rests.
    /// An entry is a priority's bits, which sort as a float does that is not negative, and then a number.
    queues: Vec<BinaryHeap<Reverse<u64>>>,
    expanded: Vec<FxHashSet<Place>>,
    rests: Vec<Turn>,
}

/// A step's moves at a typed byte, after the first few that were `tried`.
#[derive(Clone, Copy)]
struct Turn {
    step: u32,
    at: usize,
    tried: usize,
}

impl Place {
    /// Adds `intended`, if the vocabulary allows it.
    fn after(mut self, intended: &str, trie: &Trie) -> Option<Self> {
        for byte in intended.bytes() {
            if byte != b' ' {
                self.prefix = trie.step(self.prefix, byte)?;
            } else if self.prefix != Prefix::ROOT {
                *self.words.get_mut(usize::from(self.word_count))? = trie.word(self.prefix)?;
                self.word_count += 1;
                self.prefix = Prefix::ROOT;
            }
        }
        Some(self)
    }

    fn words(&self) -> &[u32] {
        &self.words[..self.word_count.into()]
    }

    fn best_case(&self, vocabulary: &Vocabulary) -> f32 {
        let done: f32 = self.words().iter().map(|&word| vocabulary.rarity(word)).sum();
        RARITY_WEIGHT * (done + vocabulary.rarity(vocabulary.trie.least_word(self.prefix)))
    }
}

impl Agenda {
    fn new(typed_bytes: usize) -> Self {
        let places = || FxHashSet::with_capacity_and_hasher(MAX_EXPANSIONS, Default::default());
        let expanded = std::iter::repeat_with(places).take(typed_bytes + 1).collect();
        Self { queues: vec![BinaryHeap::new(); typed_bytes + 2], expanded, rests: Vec::new() }
    }

    fn is_open(&self, at: usize) -> bool {
        self.expanded[at].len() < MAX_EXPANSIONS
    }

    fn push(&mut self, queue: usize, priority: f32, number: usize) {
        self.queues[queue].push(Reverse(u64::from(priority.to_bits()) << 32 | number as u64));
    }

    fn put_off(&mut self, priority: f32, rest: Turn) {
        self.push(self.expanded.len(), priority, self.rests.len());
        self.rests.push(rest);
    }

    /// Of two steps to one place, only the better has a turn.
    fn pop(&mut self, steps: &[Step]) -> Option<(f32, Turn)> {
        loop {
            let (at, queue) = self.queues.iter_mut().enumerate().max_by_key(|(_, queue)| queue.peek().copied())?;
            let Reverse(entry) = queue.pop()?;
            let (priority, number) = (f32::from_bits((entry >> 32) as u32), entry as u32);
            let Some(expanded) = self.expanded.get_mut(at) else {
                return Some((priority, self.rests[number as usize]));
            };
            if expanded.insert(steps[number as usize].place) {
                if expanded.len() == MAX_EXPANSIONS {
                    queue.clear();
                }
                return Some((priority, Turn { step: number, at, tried: 0 }));
            }
        }
    }
}

/// For each byte of `typed`, its letter and the rules within `budget`, cheapest first.
fn moves<'a: 'typed, 'typed>(model: &'a SpellingModel, typed: &'typed str, budget: f32) -> Vec<Vec<Move<'a, 'typed>>> {
    let of_byte = |(at, rules): (usize, Vec<&'a Rule>)| {
        let Some(letter) = typed.get(at..typed.ceil_char_boundary(at + 1)) else { return Vec::new() };
        let rules = rules.into_iter().map(|rule| (&*rule.typed, &*rule.intended, Some(rule)));
        let as_move = |(typed, intended, rule): (&str, &'typed str, Option<&'a Rule>)| Move {
            cost: rule.map_or(0.0, |rule| rule.cost),
            opening: model.vocabulary.trie.first_letter(intended),
            end: at + typed.len(),
            intended,
            rule,
        };
        [(letter, letter, None)].into_iter().chain(rules).map(as_move).collect()
    };
    model.channel.matches(typed, budget).into_iter().enumerate().map(of_byte).collect()
}

/// Sequences of known words within `budget` nats of `form`, by best-first search of the trie.
pub(super) fn known_readings<'a>(model: &'a SpellingModel, form: &str, budget: f32) -> Vec<Derivation<'a>> {
    let vocabulary = &model.vocabulary;
    let typed = format!(" {form} ");
    let moves = moves(model, &typed, budget);
    let place = Place { prefix: Prefix::ROOT, words: [0; MAX_WORDS], word_count: 0 };
    let mut steps = vec![Step { place, cost: 0.0, best_case: 0.0, from: None }];
    let mut agenda = Agenda::new(typed.len());
    agenda.push(0, 0.0, 0);
    let mut limit = f32::INFINITY;
    let mut found = Vec::new();

    while let Some((priority, turn)) = agenda.pop(&steps) {
        let Step { place, cost, best_case, .. } = steps[turn.step as usize];
        if priority > limit || found.len() == MAX_RESULTS {
            break;
        }
        let Some(moves) = moves.get(turn.at) else {
            if place.prefix == Prefix::ROOT && place.word_count > 0 {
                limit = limit.min(priority + MARGIN);
                found.push(derivation(vocabulary, &steps, turn.step));
            }
            continue;
        };

        let possible = vocabulary.trie.next_letters(place.prefix);
        for (tried, next) in moves.iter().enumerate().skip(turn.tried) {
            if !possible.contains(next.opening) || !agenda.is_open(next.end) {
                continue;
            }
            let cost = cost + next.cost;
            if cost > budget || cost + best_case > limit {
                break;
            }
            if cost + best_case > priority + LOOK_AHEAD {
                agenda.put_off(cost + best_case, Turn { tried, ..turn });
                break;
            }
            let Some(place) = place.after(next.intended, &vocabulary.trie) else { continue };
            let best_case = place.best_case(vocabulary);
            if cost + best_case <= limit {
                agenda.push(next.end, cost + best_case, steps.len());
                steps.push(Step { place, cost, best_case, from: Some((turn.step, next.rule)) });
            }
        }
    }
    found
}

fn derivation<'a>(vocabulary: &Vocabulary, steps: &[Step<'a>], last: u32) -> Derivation<'a> {
    let Step { place, cost, from, .. } = steps[last as usize];
    let words = place.words().iter().filter_map(|&id| vocabulary.word(id));
    let trail = std::iter::successors(from, |&(previous, _)| steps[previous as usize].from);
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
