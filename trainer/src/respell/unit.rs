//! What passes from the syntactic half to the orthographic one.

use super::analysis::{Word, is_among};
use super::tagger::Tag;
use super::tokens::Kind;
use std::borrow::Cow;

/// The marker of the singular definite article, whose form depends on the sound before it.
pub const ARTICLE: &str = "la";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A French lemma.
    Word,
    /// A French infinitive.
    Verb,
    /// French that the rules leave unsaid. It stays as context for word choice, which may voice it.
    Silent,
    /// Haitian grammar.
    Marker,
    Name,
    Literal,
    Punctuation,
}

#[derive(Clone, Debug)]
pub struct Unit<'a> {
    pub role: Role,
    pub text: Cow<'a, str>,
    pub is_capitalised: bool,
}

impl<'a> Unit<'a> {
    pub fn new(role: Role, text: impl Into<Cow<'a, str>>) -> Self {
        Self { role, text: text.into(), is_capitalised: false }
    }

    pub fn of(word: &'a Word) -> Self {
        let (role, text) = match (word.token.kind, word.tag) {
            (Kind::Punctuation, _) => (Role::Punctuation, word.token.text),
            (Kind::Literal, _) => (Role::Literal, word.token.text),
            (_, Tag::Name) => (Role::Name, word.token.text),
            (_, tag) => (if tag.is_verb() { Role::Verb } else { Role::Word }, &*word.lemma),
        };
        Self { is_capitalised: word.token.is_capitalised, ..Self::new(role, text) }
    }

    pub fn into_owned(self) -> Unit<'static> {
        Unit { role: self.role, text: self.text.into_owned().into(), is_capitalised: self.is_capitalised }
    }

    /// Whether it is French or a marker, and so may be part of a phrase learned from text.
    pub fn is_translated(&self) -> bool {
        !matches!(self.role, Role::Name | Role::Literal | Role::Punctuation)
    }

    /// Appends its key in the phrase table to that of the units before it.
    pub fn extend_key(&self, key: &mut String) {
        let sign = match self.role {
            Role::Verb => "*",
            Role::Silent => "~",
            Role::Marker => "+",
            _ => "",
        };
        key.extend([if key.is_empty() { "" } else { " " }, &self.text, sign]);
    }
}

pub fn key_of(units: &[Unit]) -> String {
    let mut key = String::new();
    units.iter().for_each(|unit| unit.extend_key(&mut key));
    key
}

/// Whether one unit's key is more than grammar, so that leaving it unsaid loses something.
pub fn key_has_meaning(key: &str) -> bool {
    !key.ends_with(['~', '+']) && !is_among("à en que un une par ce on être* avoir*", key)
}
