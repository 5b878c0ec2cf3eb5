//! The workers that correct spelling and look up words. They hold no neural runtime, which keeps the first download small.

use kreyon_shared::container::Stored;
use kreyon_shared::lexicon::{Entry, look_up};
use kreyon_shared::spelling::{Normalizer, SpellingModel};
use kreyon_web::{Query, Spell, decode, encode};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Spelling(Normalizer<'static>);

#[wasm_bindgen]
impl Spelling {
    pub fn load(model: &[u8]) -> Result<Spelling, JsError> {
        let model = SpellingModel::from_bytes(model)?;
        // The model lives as long as the worker does.
        Ok(Self(Normalizer::new(Box::leak(Box::new(model)))))
    }

    /// [`Spell`] in, corrections out.
    pub fn answer(&mut self, request: &[u8]) -> Result<Vec<u8>, JsError> {
        let request: Spell = decode(request)?;
        let (Spell::Draft(_, preferences) | Spell::Passages(_, preferences)) = &request;
        self.0.preferences = preferences.clone();
        encode(&match request {
            Spell::Draft(text, _) => vec![self.0.revise(&text)],
            Spell::Passages(texts, _) => self.0.correct_each(&texts),
        })
    }
}

#[wasm_bindgen]
pub struct Lexicon(Vec<Entry>);

#[wasm_bindgen]
impl Lexicon {
    pub fn load(table: &[u8]) -> Result<Lexicon, JsError> {
        let entry = |row: &str| Entry::of(&row.split('\t').collect::<Vec<_>>());
        Ok(Self(str::from_utf8(table)?.lines().filter_map(entry).collect()))
    }

    /// A [`Query`] in, entries out.
    pub fn answer(&self, request: &[u8]) -> Result<Vec<u8>, JsError> {
        let Query { word, language } = decode(request)?;
        encode(&look_up(&self.0, &word, &language))
    }
}

fn main() {
    console_error_panic_hook::set_once();
}
