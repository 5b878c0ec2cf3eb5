//! The worker that corrects spelling. It holds no neural runtime, which keeps the first download small.

use kreyon_shared::container::Stored;
use kreyon_shared::spelling::{Normalizer, SpellingModel};
use kreyon_web::{decode, encode};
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

    /// A text in, its correction out.
    pub fn answer(&mut self, request: &[u8]) -> Result<Vec<u8>, JsError> {
        encode(&self.0.correct(&decode::<String>(request)?))
    }
}

fn main() {
    console_error_panic_hook::set_once();
}
