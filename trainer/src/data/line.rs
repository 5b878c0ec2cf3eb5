//! A text of a source, with its translations.

use super::prepare::Split;
use rustc_hash::FxHashMap;

pub const HAITIAN: &str = "hat";
pub const FRENCH: &str = "fra";
pub const ENGLISH: &str = "eng";
/// The order of a line's sides.
pub const LANGUAGES: [&str; 3] = [HAITIAN, FRENCH, ENGLISH];
/// Stands for a language in a list of first names.
pub const NAMES: &str = "names";

pub struct Line {
    pub language: &'static str,
    /// With `typed`, this is a marked reference.
    pub text: String,
    pub typed: Option<String>,
    pub translations: Vec<(&'static str, String)>,
    /// Lines of one source that share it are translations of each other.
    pub key: Option<String>,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Text,
    /// The source itself sets it aside for testing.
    Test,
    /// A row of a list, which is not text: a common name or word stays though a test set has it too.
    Row(Split),
}

/// The language that a code of two or three letters stands for.
pub fn language_of(code: &str) -> Option<&'static str> {
    LANGUAGES.into_iter().zip(["ht", "fr", "en"]).find(|codes| code == codes.0 || code == codes.1).map(|codes| codes.0)
}

impl Line {
    pub fn new(language: &'static str, text: impl Into<String>) -> Self {
        Self { language, text: text.into(), typed: None, translations: Vec::new(), key: None, role: Role::Text }
    }

    pub fn row(kind: &'static str, text: impl Into<String>, split: Split) -> Self {
        Self { role: Role::Row(split), ..Self::new(kind, text) }
    }

    pub fn keyed(language: &'static str, text: impl Into<String>, key: String) -> Self {
        Self { key: Some(key), ..Self::new(language, text) }
    }

    pub fn with(mut self, language: &'static str, translation: Option<impl Into<String>>) -> Self {
        self.translations.extend(translation.map(|text| (language, text.into())));
        self
    }
}

/// Makes one line of those that share a key. Any that lacks the source's first language is dropped.
pub fn joined(mut lines: Vec<Line>) -> Vec<Line> {
    lines.sort_by_key(|line| LANGUAGES.iter().position(|&language| language == line.language));
    let mut places = FxHashMap::default();
    let mut joined: Vec<Line> = Vec::new();
    for mut line in lines {
        match line.key.take() {
            Some(key) if joined.first().is_some_and(|first| first.language != line.language) => {
                if let Some(first) = places.get(&key).and_then(|&place: &usize| joined.get_mut(place)) {
                    first.translations.push((line.language, line.text));
                }
            }
            key => {
                places.extend(key.map(|key| (key, joined.len())));
                joined.push(line);
            }
        }
    }
    joined
}
