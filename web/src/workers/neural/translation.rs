use crate::{ON_GPU, device};
use kreyon_shared::container::Stored;
use kreyon_shared::translation::{BEAM, TranslationModel, Translator};
use kreyon_web::{Batch, Translated, decode, encode};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Translation(Translator);

#[wasm_bindgen]
impl Translation {
    pub async fn load(model: Vec<u8>) -> Result<Translation, JsError> {
        Ok(Self(Translator::new(TranslationModel::from_bytes(&model)?, &device().await?)?))
    }

    /// A [`Batch`] in, and [`Translated`] out.
    pub async fn answer(&self, request: Vec<u8>) -> Result<Vec<u8>, JsError> {
        let Batch { languages: [from, to], texts } = decode(&request)?;
        let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
        let texts = match texts.is_empty() {
            true => Vec::new(),
            false => self.0.translate(&texts, self.0.direction(&from, &to)?, BEAM.into()).await?,
        };
        encode(&Translated { texts, directions: self.0.directions(), on_gpu: ON_GPU })
    }
}
