//! Whole spellings that people are known to type, and what they mean by them.

use super::Reason;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;

/// The most words that one habit or one edit spans.
pub const MAX_PHRASE_WORDS: usize = 3;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Habits {
    /// By canonical form; a phrase has single spaces.
    pub typed: BTreeMap<String, Habit>,
    /// Phrases such as `ki jan` that are right both apart and joined, so neither is changed.
    pub either_spacing: BTreeSet<String>,
    /// A word's other accepted forms, such as `swiv` for `suiv`, none of which replaces it.
    pub variants: BTreeMap<String, Vec<String>>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Habit {
    /// How often labelled text left the form as it was.
    pub kept: u32,
    pub readings: Vec<Reading>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Reading {
    pub text: String,
    /// How often labelled text read the form this way.
    pub count: u32,
    /// Set when the lexicon lists it: as an abbreviation, an older spelling or a French source word.
    pub listed: Option<Reason>,
}

impl Habit {
    pub fn total(&self) -> f32 {
        self.kept as f32 + self.readings.iter().map(|reading| reading.count as f32).sum::<f32>()
    }
}

impl Habits {
    pub(super) fn swaps_variant(&self, typed: &str, reading: &str) -> bool {
        let others = typed.split([' ', '-', '\'']).filter_map(|word| self.variants.get(word)).flatten();
        others.into_iter().any(|other| reading.split(' ').any(|word| word == other) && !typed.contains(other.as_str()))
    }

    pub(super) fn opens_phrase(&self, form: &str) -> bool {
        let prefix = format!("{form} ");
        let onwards = (Bound::Included(&*prefix), Bound::Unbounded);
        let typed = self.typed.range::<str, _>(onwards).next().map(|(phrase, _)| phrase);
        typed
            .into_iter()
            .chain(self.either_spacing.range::<str, _>(onwards).next())
            .any(|phrase| phrase.starts_with(&prefix))
    }
}
