//! Everything that a typed word, or a few in a row, could stand for.

use super::features::Face;
use super::habits::{Habit, Reading};
use super::ranker::Feature;
use super::search::{Derivation, RARITY_WEIGHT, guessed_readings, known_readings};
use super::style::PerStyle;
use super::token::{Class, Token};
use super::trie::Prefix;
use super::vocabulary::{FOREIGN, NAME, NUMBER, UNKNOWN};
use super::{Reason, SpellingModel, features};
use crate::text::without_accents;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// How many nats of channel cost may separate a reading from a known or an unknown word.
const KNOWN_BUDGET: f32 = 6.0;
const UNKNOWN_BUDGET: f32 = 15.0;
/// The cost of a reading that no rules derive.
const LISTED_COST: f32 = 5.0;
/// Halves of a broken word may each be this far from their reading.
const HALF_COST: f32 = 3.0;
/// Below this rough cost a reading is a usual spelling of a very common word, as `mouin` is.
const COMMON_READING_COST: f32 = 4.0;
/// Above this one a reading is too far-fetched to stand for its word.
const PLAUSIBLE_COST: f32 = 10.0;
/// Words kept in the cache, which bounds its memory.
const CACHE_WORDS: usize = 50_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Leave it, as a known word.
    Keep,
    /// Leave it, as one of the vocabulary's classes.
    KeepAs(u32),
    Change(Reason),
    /// Change it into something that the vocabulary lacks.
    Guess(Reason),
}

impl Action {
    /// `None` if the text stays.
    pub fn reason(self) -> Option<Reason> {
        match self {
            Self::Change(reason) | Self::Guess(reason) => Some(reason),
            Self::Keep | Self::KeepAs(_) => None,
        }
    }
}

#[derive(Debug)]
pub struct Candidate {
    /// Canonical.
    pub text: String,
    /// As the n-gram model sees the text.
    pub words: Vec<u32>,
    pub action: Action,
    pub is_name: bool,
    /// It may stand for a person's name: it keeps the word, only adds accents, or modernises a known name.
    pub(super) suits_person: bool,
    /// Channel cost plus weighted rarity: a rough rank that needs no ranker.
    pub(super) rough_cost: f32,
    pub(super) faces: [Face; 2],
    /// Those that hold wherever the word stands. Kept only for training.
    pub features: Vec<Feature>,
    /// What the ranker makes of `features`.
    pub scores: PerStyle,
}

/// A typed form, and what is known about it.
pub(super) struct Typed<'a> {
    pub form: &'a str,
    pub id: Option<u32>,
    pub habit: Option<&'a Habit>,
    pub foreign_rarity: Option<u8>,
}

impl<'a> Typed<'a> {
    fn new(model: &'a SpellingModel, form: &'a str) -> Self {
        let (id, habit) = (model.vocabulary.id(form), model.habits.typed.get(form));
        Self { form, id, habit, foreign_rarity: model.foreign.get(form).copied() }
    }

    pub fn reading(&self, text: &str) -> Option<&'a Reading> {
        self.habit?.readings.iter().find(|known| known.text == text)
    }
}

/// The candidates of one token.
#[derive(Debug, Default)]
pub struct Options {
    pub candidates: Vec<Rc<Candidate>>,
    /// What the token says about the style of its line.
    pub(super) signature: u32,
    /// Those of its likeliest known reading.
    pub(super) faces: [Face; 2],
    pub(super) is_known: bool,
    pub(super) is_first_name: bool,
    /// A first name that is not also an ordinary word, with or without its accents.
    pub(super) is_personal: bool,
    opens_phrase: bool,
    /// Its spellings as half of a broken word: text, cost and place in the trie.
    halves: Vec<(String, f32, Option<Prefix>)>,
}

/// Finds candidates, and remembers them by form.
pub struct Proposer<'a> {
    pub model: &'a SpellingModel,
    keeps_features: bool,
    cache: FxHashMap<String, Rc<Options>>,
    number: Rc<Options>,
    opaque: Rc<Options>,
}

impl<'a> Proposer<'a> {
    pub fn new(model: &'a SpellingModel) -> Self {
        let fixed = |class| {
            let only = Candidate {
                text: String::new(),
                words: vec![class],
                action: Action::KeepAs(class),
                is_name: false,
                suits_person: true,
                rough_cost: 0.0,
                faces: features::faces(&model.vocabulary, &[class]),
                features: Vec::new(),
                scores: PerStyle::default(),
            };
            Rc::new(Options { faces: only.faces, candidates: vec![Rc::new(only)], ..Options::default() })
        };
        Self { model, keeps_features: false, cache: FxHashMap::default(), number: fixed(NUMBER), opaque: fixed(NAME) }
    }

    /// One whose candidates keep their features, so that a ranker can learn from them.
    pub fn for_training(model: &'a SpellingModel) -> Self {
        Self { keeps_features: true, ..Self::new(model) }
    }

    pub fn options(&mut self, token: &Token) -> Rc<Options> {
        match token.class {
            Class::Number => return self.number.clone(),
            Class::Opaque => return self.opaque.clone(),
            Class::Word => {}
        }
        if let Some(options) = self.cache.get(&token.form) {
            return options.clone();
        }
        if self.cache.len() >= CACHE_WORDS && !self.keeps_features {
            self.cache.clear();
        }
        let options = Rc::new(self.propose(&token.form));
        self.cache.insert(token.form.clone(), options.clone());
        options
    }

    /// Readings of several tokens together: a broken word or a known phrase.
    pub(super) fn joined(&self, tokens: &[Token], options: &[Rc<Options>]) -> Vec<Rc<Candidate>> {
        let trie = &self.model.vocabulary.trie;
        let mut readings = Vec::new();
        if let [left, right] = options {
            for (start, start_cost, prefix) in &left.halves {
                for (end, end_cost, _) in &right.halves {
                    // The second half may carry a short word after it, as in `la vi-a`.
                    let ending = end.split(' ').next().unwrap_or(end);
                    let whole = prefix.and_then(|prefix| trie.walk(prefix, ending));
                    if whole.and_then(|whole| trie.word(whole)).is_some()
                        && !self.model.habits.either_spacing.contains(&format!("{start} {ending}"))
                    {
                        let (text, cost) = (format!("{start}{end}"), start_cost + end_cost);
                        readings.push(Derivation { text, cost, rules: Vec::new() });
                    }
                }
            }
        }
        if readings.is_empty() && !options[0].opens_phrase {
            return Vec::new();
        }
        self.changes(&Typed::new(self.model, &phrase(tokens)), readings)
    }

    /// Whether the tokens are a phrase such as `kon sa`, which is right as it stands.
    pub(super) fn accepts(&self, tokens: &[Token], first: &Options) -> bool {
        first.opens_phrase && self.model.habits.either_spacing.contains(&phrase(tokens))
    }

    fn propose(&self, form: &str) -> Options {
        let model = self.model;
        let typed = Typed::new(model, form);
        let readings = self.readings(&typed);
        let is_half = |reading: &&Derivation| reading.cost <= HALF_COST && reading.text != form;
        let halves = (readings.iter().filter(is_half).take(3).map(|reading| (&*reading.text, reading.cost)))
            .chain([(form, 0.0)])
            .map(|(text, cost)| (text.to_owned(), cost, model.vocabulary.trie.walk(Prefix::ROOT, text)))
            .collect();

        let is_first_name = model.first_names.contains(&without_accents(form));
        let is_word = typed.id.and_then(|id| model.vocabulary.word(id)).is_some_and(|word| !word.is_name);
        let stays = [
            Some(typed.id.map_or(Action::KeepAs(UNKNOWN), |_| Action::Keep)),
            (!is_word || is_first_name).then_some(Action::KeepAs(NAME)),
            typed.foreign_rarity.map(|_| Action::KeepAs(FOREIGN)),
        ];
        let same = Derivation { text: form.to_owned(), ..Derivation::default() };
        let mut candidates: Vec<_> =
            stays.into_iter().flatten().map(|action| self.candidate(&typed, &same, action)).collect();
        candidates.extend(self.changes(&typed, readings));
        // An ordinal can be nothing else, so the ranker is not asked.
        if let Some(ordinal) = mended_ordinal(form) {
            candidates.retain(|candidate| candidate.text == ordinal);
        }
        let is_ordinary = |candidate: &Rc<Candidate>| match candidate.action {
            _ if candidate.is_name => false,
            Action::Keep | Action::Change(Reason::Accent) => true,
            Action::Change(_) => candidate.rough_cost < COMMON_READING_COST,
            Action::KeepAs(_) | Action::Guess(_) => false,
        };
        let known = candidates.iter().filter(|candidate| matches!(candidate.action, Action::Keep | Action::Change(_)));
        let likeliest = known
            .filter(|known| known.rough_cost < PLAUSIBLE_COST)
            .min_by(|a, b| a.rough_cost.total_cmp(&b.rough_cost));
        Options {
            faces: likeliest.unwrap_or(&candidates[0]).faces,
            is_personal: is_first_name && !candidates.iter().any(is_ordinary),
            signature: features::signature(&typed, &candidates),
            is_known: typed.id.is_some(),
            is_first_name,
            opens_phrase: model.habits.opens_phrase(form),
            halves,
            candidates,
        }
    }

    fn readings(&self, typed: &Typed) -> Vec<Derivation<'a>> {
        let (model, form) = (self.model, typed.form);
        if form.contains(|c: char| c.is_numeric() || c == '.') {
            return self.digit_readings(form);
        }
        if typed.id.is_some() {
            return known_readings(model, form, KNOWN_BUDGET);
        }
        let mut readings = known_readings(model, form, UNKNOWN_BUDGET);
        if is_stretched(form) {
            for longest_run in [1, 2] {
                let found = known_readings(model, &unstretched(form, longest_run), KNOWN_BUDGET);
                readings.extend(found.into_iter().take(3).map(|found| Derivation { cost: found.cost + 2.0, ..found }));
            }
        }
        if readings.iter().all(|reading| reading.cost > 2.0 || reading.text.contains(' ')) {
            readings.extend(guessed_readings(model, form));
        }
        readings
    }

    /// Digits are left alone, but for `2` as the syllable *de* and the accent of an ordinal.
    fn digit_readings(&self, form: &str) -> Vec<Derivation<'a>> {
        let letters = form.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &form[..form.len() - letters.len()];
        if let Some(text) = mended_ordinal(form) {
            return vec![Derivation { text, cost: 1.0, rules: Vec::new() }];
        }
        // `2jou` is two days.
        let is_word = |form| !known_readings(self.model, form, 1.0).is_empty();
        if digits != "2" || letters.len() < 4 || !letters.chars().all(char::is_alphabetic) || is_word(letters) {
            return Vec::new();
        }
        known_readings(self.model, &format!("de{letters}"), HALF_COST)
            .into_iter()
            .filter(|found| !found.text.starts_with("de "))
            .collect()
    }

    /// Adds the form's habitual readings, and makes one candidate of each distinct change.
    fn changes(&self, typed: &Typed, mut readings: Vec<Derivation>) -> Vec<Rc<Candidate>> {
        let habitual = typed.habit.map_or(&[][..], |habit| &habit.readings);
        readings.extend(habitual.iter().map(|known| Derivation {
            text: known.text.clone(),
            cost: LISTED_COST,
            rules: Vec::new(),
        }));
        let either_spacing = &self.model.habits.either_spacing;
        let respaced = |apart: &str, joined: &str| either_spacing.contains(apart) && apart.replace(' ', "") == joined;
        let mut changes: Vec<Rc<Candidate>> = Vec::new();
        for reading in readings {
            let (form, text) = (typed.form, &*reading.text);
            let is_new = !text.is_empty() && text != form && changes.iter().all(|change| change.text != text);
            if !is_new || respaced(form, text) || respaced(text, form) || self.model.habits.swaps_variant(form, text) {
                continue;
            }
            let listed = typed.reading(text).and_then(|known| known.listed);
            let reason = (Reason::evident(form, text).or(listed))
                .or((is_stretched(form)).then_some(Reason::Stretched))
                .or(form.contains(char::is_numeric).then_some(Reason::Abbreviation))
                .or(reading.rules.iter().map(|rule| rule.reason).max())
                .unwrap_or(if form.matches(' ').count() > text.matches(' ').count() {
                    Reason::Join
                } else {
                    Reason::Typo
                });
            let is_known = text.split(' ').all(|word| self.model.vocabulary.id(word).is_some());
            changes.push(self.candidate(
                typed,
                &reading,
                if is_known { Action::Change(reason) } else { Action::Guess(reason) },
            ));
        }
        changes
    }

    fn candidate(&self, typed: &Typed, reading: &Derivation, action: Action) -> Rc<Candidate> {
        let vocabulary = &self.model.vocabulary;
        let words: Vec<u32> = match action {
            Action::KeepAs(class) => vec![class],
            _ => reading.text.split(' ').map(|word| vocabulary.id(word).unwrap_or(UNKNOWN)).collect(),
        };
        let is_name = words.iter().filter_map(|&id| vocabulary.word(id)).any(|word| word.is_name);
        let features = features::of_candidate(self.model, typed, reading, &words, action);
        Rc::new(Candidate {
            text: reading.text.clone(),
            is_name,
            suits_person: action.reason().is_none()
                || without_accents(&reading.text) == typed.form
                || (is_name
                    && typed.reading(&reading.text).is_some_and(|known| known.listed == Some(Reason::Pressoir))),
            rough_cost: reading.cost + RARITY_WEIGHT * words.iter().map(|&id| vocabulary.rarity(id)).sum::<f32>(),
            faces: features::faces(vocabulary, &words),
            scores: self.model.ranker.scores(&features),
            features: if self.keeps_features { features } else { Vec::new() },
            words,
            action,
        })
    }
}

fn phrase(tokens: &[Token]) -> String {
    tokens.iter().map(|token| &*token.form).collect::<Vec<_>>().join(" ")
}

fn mended_ordinal(form: &str) -> Option<String> {
    let letters = form.trim_start_matches(|c: char| c.is_ascii_digit());
    let ending = match letters {
        "yem" | "yém" | "iem" | "ièm" => "yèm",
        "em" | "ém" => "èm",
        _ => return None,
    };
    form.strip_suffix(letters).filter(|digits| !digits.is_empty()).map(|digits| format!("{digits}{ending}"))
}

fn is_stretched(form: &str) -> bool {
    unstretched(form, 2).len() < form.len()
}

fn unstretched(form: &str, longest_run: usize) -> String {
    let letters: Vec<char> = form.chars().collect();
    letters.chunk_by(|a, b| a == b).flat_map(|run| run.iter().take(longest_run)).collect()
}
