//! Languages, with their grammatical features and the cognates of their basic words.

use anyhow::{Result, bail};
use std::collections::BTreeMap;

/// The APiCS numbers of the features in Schieferstein's table 4.1, and of those among them that are of word order.
const THESIS: [u32; 38] = [
    1, 2, 3, 4, 5, 6, 7, 8, 12, 13, 15, 18, 21, 22, 23, 28, 29, 32, 33, 36, 38, 42, 54, 56, 58, 59, 60, 62, 70, 71, 72,
    73, 76, 77, 91, 92, 100, 103,
];
const WORD_ORDER: usize = 9;

pub struct Atlas {
    pub features: Vec<Feature>,
    pub languages: Vec<Language>,
}

/// One of WALS.
pub struct Feature {
    pub name: String,
    pub apics_number: Option<u32>,
    /// The name of each value.
    pub values: BTreeMap<u8, String>,
}

#[derive(Clone, Default)]
pub struct Language {
    pub name: String,
    /// ISO 639-3. Dialects share their language's.
    pub codes: Vec<String>,
    /// A creole, a pidgin or a mixed language.
    pub is_contact: bool,
    pub lexifier: Option<String>,
    /// One for each of the atlas's features.
    pub values: Vec<Option<u8>>,
    pub words: Option<WordList>,
}

#[derive(Clone, Default)]
pub struct WordList {
    pub name: String,
    /// For each meaning that it has, the sets of cognates that its words are in.
    pub cognates: BTreeMap<String, Vec<u16>>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum FeatureSet {
    /// The 9 of Schieferstein's syntactic similarity
    WordOrder,
    /// The 38 of her trees
    Thesis,
    /// The 48 that APiCS has too
    Apics,
    /// All of WALS
    All,
}

impl Language {
    pub fn code(&self) -> &str {
        self.codes.first().map_or("", String::as_str)
    }

    /// This very entry of the atlas, since names and codes recur.
    pub fn is_among(&self, others: &[&Self]) -> bool {
        others.iter().any(|&other| std::ptr::eq(other, self))
    }

    pub fn known(&self) -> usize {
        self.values.iter().flatten().count()
    }

    pub fn known_of(&self, features: &[usize]) -> usize {
        features.iter().filter(|&&at| self.values[at].is_some()).count()
    }
}

impl Atlas {
    /// By its code or its name. Of several with one code, the best described.
    pub fn find(&self, wanted: &str) -> Result<&Language> {
        let lower = wanted.to_lowercase();
        let named = || self.languages.iter().find(|language| language.name.to_lowercase() == lower);
        if let Some(found) = self.place_of(wanted).map(|at| &self.languages[at]).or_else(named) {
            return Ok(found);
        }
        let near = self.languages.iter().filter(|language| language.name.to_lowercase().contains(&lower));
        match near.take(5).map(|language| &*language.name).collect::<Vec<_>>().join("; ") {
            near if near.is_empty() => bail!("no language has the ISO 639-3 code or the name `{wanted}`"),
            near => bail!("no language is named `{wanted}`; there is {near}"),
        }
    }

    pub(super) fn place_of(&self, code: &str) -> Option<usize> {
        let coded = self.languages.iter().enumerate().filter(|(_, found)| found.codes.iter().any(|own| own == code));
        coded.max_by_key(|(_, language)| language.known()).map(|(at, _)| at)
    }

    /// The places of a set's features.
    pub fn select(&self, set: FeatureSet) -> Vec<usize> {
        let is_in = |&at: &usize| match (set, self.features[at].apics_number) {
            (FeatureSet::All, _) | (FeatureSet::Apics, Some(_)) => true,
            (FeatureSet::Thesis, Some(number)) => THESIS.contains(&number),
            (FeatureSet::WordOrder, Some(number)) => THESIS[..WORD_ORDER].contains(&number),
            (_, None) => false,
        };
        (0..self.features.len()).filter(is_in).collect()
    }
}
