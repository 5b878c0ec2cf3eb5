//! Remembers the work done on the last revision of a text, and on no earlier one.

use super::style::{PerStyle, Window};
use super::token::Token;
use super::{Correction, Preferences};
use rustc_hash::FxHashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

/// `None` outside a revision, when nothing is remembered.
pub type Key = Option<u64>;

#[derive(Default)]
pub struct Memories {
    /// Stands for the preferences of the revision that is under way.
    revision: Key,
    /// A line's correction, and the styles after it.
    pub lines: Memory<(Correction, Window, Window)>,
    /// For a line that has changed or follows one: what a passage says about its style, and its correction in a style.
    pub evidence: Memory<PerStyle>,
    pub decisions: Memory<Correction>,
}

#[derive(Default)]
pub struct Memory<Value> {
    last: FxHashMap<u64, Value>,
    present: FxHashMap<u64, Value>,
}

pub fn fingerprint(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

impl Memories {
    pub fn start(&mut self, preferences: &Preferences) {
        self.revision = Some(fingerprint(preferences));
    }

    pub fn stop(&mut self) {
        self.revision = None;
        self.lines.age();
        self.evidence.age();
        self.decisions.age();
    }

    pub fn line_key(&self, line: &str, styles: [&Window; 2]) -> Key {
        self.revision.map(|revision| fingerprint((revision, line, styles.map(Window::bits))))
    }

    /// Its text, and what the rest of its line made of it.
    pub fn passage_key(&self, line: &str, passage: &[Token]) -> Key {
        self.revision?;
        let reading =
            |token: &Token| [token.span.len() as u8, token.class as u8, token.shape as u8, token.gap_before as u8];
        let readings: Vec<u8> = passage.iter().flat_map(reading).collect();
        Some(fingerprint((&line[passage[0].span.start..passage[passage.len() - 1].span.end], readings)))
    }
}

impl<Value: Clone> Memory<Value> {
    pub fn get(&mut self, key: Key) -> Option<Value> {
        self.present.extend(self.last.remove_entry(&key?));
        self.present.get(&key?).cloned()
    }

    pub fn put(&mut self, key: Key, value: Value) -> Value {
        self.present.extend(key.map(|key| (key, value.clone())));
        value
    }

    fn age(&mut self) {
        std::mem::swap(&mut self.last, &mut self.present);
        self.present.clear();
    }
}
