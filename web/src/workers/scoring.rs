//! The worker that scores. It is built twice: for wasm SIMD, and with the `webgpu` feature.

use burn::prelude::Device;
use kreyon_shared::language::{Score, Scorer};
use kreyon_web::{Scores, decode, encode, fetch_model};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Engine(Scorer);

#[wasm_bindgen]
impl Engine {
    pub async fn load() -> Result<Engine, JsError> {
        #[cfg(feature = "webgpu")]
        let device = Device::wgpu_options().init_async().await?;
        #[cfg(not(feature = "webgpu"))]
        let device = Device::flex();
        Ok(Self(Scorer::new(fetch_model("models/hat-language.kreyon").await?, &device)?))
    }

    /// Texts in, their [`Scores`] out.
    pub async fn answer(&self, request: Vec<u8>) -> Result<Vec<u8>, JsError> {
        let texts: Vec<String> = decode(&request)?;
        let scores = self.0.score(&texts.iter().map(String::as_str).collect::<Vec<_>>()).await?;
        encode(&Scores { surprises: scores.iter().map(Score::surprise).collect(), on_gpu: cfg!(feature = "webgpu") })
    }
}

fn main() {
    console_error_panic_hook::set_once();
}
