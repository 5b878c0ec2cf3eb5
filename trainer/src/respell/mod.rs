//! French to pseudo-Haitian, after Robinson et al. (2022).
//!
//! A line's [`tokens`] get an [`analysis`]. The [`syntax`] half turns it into [`unit`]s in Haitian order,
//! and the [`orthography`] half spells those by sound, unless word [`choice`] knows better.

mod analysis;
mod choice;
mod conjugation;
mod dictionary;
mod haitian;
mod orthography;
mod syntax;
mod tagger;
mod tokens;
pub(crate) mod training;
mod unit;

use choice::{Arc, Chooser};
use haitian::{CLASSES, DEFINITE, Writer};
use kreyon_shared::container::{Credit, Kind, Stored};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize, Serializer};
use std::collections::BTreeMap;
use unit::{ARTICLE, Role, Unit};

/// Which parts of the engine run.
#[derive(Clone, Copy)]
pub struct Stages {
    pub syntax: bool,
    pub orthography: bool,
    /// Without it the engine is rules alone, as in the paper. It needs `orthography`.
    pub word_choice: bool,
}

impl Default for Stages {
    fn default() -> Self {
        Self { syntax: true, orthography: true, word_choice: true }
    }
}

#[derive(Serialize, Deserialize)]
pub struct RespellingModel {
    pub credits: Vec<Credit>,
    dictionary: dictionary::Dictionary,
    tagger: tagger::Tagger,
    orthography: orthography::Orthography,
    chooser: Chooser,
}

impl Stored for RespellingModel {
    const KIND: Kind = Kind::RespellingModel;

    fn check(&self) -> Result<(), &'static str> {
        self.chooser.is_consistent().then_some(()).ok_or("the phrases do not fit the vocabulary")
    }
}

impl RespellingModel {
    pub const SHIPPED: &[u8] = include_bytes!("../../models/fra-respelling.kreyon");

    /// Rewrites one line of French.
    pub fn respell(&self, line: &str, stages: Stages) -> String {
        let mut writer = Writer::default();
        for sentence in tokens::sentences(line) {
            let first = sentence.tokens.iter().position(|token| token.kind != tokens::Kind::Punctuation);
            writer.shouts = sentence.is_shouted;
            let mut words = analysis::analyse(sentence, &self.dictionary, &self.tagger);
            // The sentence keeps its capital, whichever word comes first.
            writer.capitalises = first.is_some_and(|first| std::mem::take(&mut words[first].token.is_capitalised));
            let units = if stages.syntax { syntax::reorder(&words) } else { words.iter().map(Unit::of).collect() };
            if stages.orthography && stages.word_choice {
                let arcs = self.arcs(&units);
                self.write(&units, &self.chooser.best(&arcs, units.len(), &self.chooser.weights), &mut writer);
            } else {
                units.iter().for_each(|unit| self.write_by_rule(unit, stages.orthography, &mut writer));
            }
        }
        // A first word that goes unsaid would leave its space behind.
        if line.starts_with(char::is_whitespace) { writer.text } else { writer.text.trim_start_matches(' ').to_owned() }
    }

    fn arcs(&self, units: &[Unit]) -> Vec<Arc<'_>> {
        self.chooser.arcs(units, |unit| self.by_rule(unit, true))
    }

    fn by_rule(&self, unit: &Unit, respells: bool) -> String {
        match unit.role {
            Role::Silent => String::new(),
            Role::Marker if unit.text == ARTICLE => CLASSES[DEFINITE as usize].to_owned(),
            Role::Word | Role::Verb if respells => self.orthography.respell(&unit.text).into_owned(),
            _ => unit.text.to_string(),
        }
    }

    fn write(&self, units: &[Unit], path: &[&Arc], writer: &mut Writer) {
        for arc in path {
            let units = &units[arc.units.clone()];
            if arc.features.is_none() {
                self.write_by_rule(&units[0], true, writer);
                continue;
            }
            writer.capitalises |= units[0].is_capitalised && !arc.words.is_empty();
            arc.words.iter().for_each(|&word| writer.word(&self.chooser.vocabulary[word as usize]));
        }
    }

    fn write_by_rule(&self, unit: &Unit, respells: bool, writer: &mut Writer) {
        match unit.role {
            Role::Punctuation => writer.punctuation(&unit.text),
            Role::Name | Role::Literal => writer.copy(&unit.text),
            _ => {
                writer.capitalises |= unit.is_capitalised;
                self.by_rule(unit, respells).split_whitespace().for_each(|word| writer.word(word));
            }
        }
    }
}

/// The rows of a table in `rules/`.
fn rule_rows<const COLUMNS: usize>(table: &'static str) -> impl Iterator<Item = [&'static str; COLUMNS]> {
    table.lines().filter(|line| !line.starts_with('#')).map(|line| {
        let mut cells = line.split('\t');
        std::array::from_fn(|_| cells.next().unwrap_or_default())
    })
}

/// Sorted keys deflate well.
fn sorted<K: Ord + Serialize, V: Serialize, S: Serializer>(map: &FxHashMap<K, V>, to: S) -> Result<S::Ok, S::Error> {
    map.iter().collect::<BTreeMap<_, _>>().serialize(to)
}
