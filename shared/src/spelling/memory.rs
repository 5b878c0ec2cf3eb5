//! Remembers the work done on the latest revisions of a text.

use super::style::{PerStyle, Window};
use super::token::Token;
use super::{Correction, Preferences};
use rustc_hash::FxHashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::rc::Rc;

/// Passages outlast a revision that did not ask for them, as the next may, until there are this many newer ones.
const PASSAGES: usize = 1000;

/// `None` outside a revision, when nothing is remembered.
pub type Key = Option<u64>;

#[derive(Default)]
pub struct Memories {
    /// Stands for the preferences of the revision that is under way.
    revision: Key,
    pub lines: Memory<Rc<Line>>,
    /// For a line that has changed or follows one: what a passage says about its style, and its correction in a style.
    pub evidence: Memory<PerStyle>,
    pub decisions: Memory<Correction>,
}

/// A line's correction, and the styles after it.
#[derive(Clone, Default)]
pub struct Line {
    pub correction: Correction,
    pub windows: [Window; 2],
    pub setting: Key,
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
        self.lines.age(0);
        self.evidence.age(PASSAGES);
        self.decisions.age(PASSAGES);
    }

    /// Stands for all that a line's correction depends on, but for its text.
    pub fn setting(&self, windows: &[Window; 2]) -> Key {
        self.revision.map(|revision| fingerprint((revision, windows.each_ref().map(Window::bits))))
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

    fn age(&mut self, least: usize) {
        if self.present.len() >= least {
            std::mem::swap(&mut self.last, &mut self.present);
            self.present.clear();
        }
    }
}
