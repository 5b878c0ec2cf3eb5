//! The worker that corrects spelling. It holds no neural runtime, which keeps the first download small.

use kreyon_shared::spelling::{Normalizer, SpellingModel};
use kreyon_web::{decode, encode, fetch_model};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Engine(Normalizer<'static>);

#[wasm_bindgen]
impl Engine {
    pub async fn load() -> Result<Engine, JsError> {
        let model: SpellingModel = fetch_model("models/hat-spelling.kreyon").await?;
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
