use crate::{ON_GPU, device};
use kreyon_shared::container::Stored;
use kreyon_shared::language::{LanguageModel, Score, Scorer};
use kreyon_web::{Scores, decode, encode};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Scoring(Scorer);

#[wasm_bindgen]
impl Scoring {
    pub async fn load(model: Vec<u8>) -> Result<Scoring, JsError> {
        Ok(Self(Scorer::new(LanguageModel::from_bytes(&model)?, &device().await?)?))
    }

    /// Texts in, their [`Scores`] out.
    pub async fn answer(&self, request: Vec<u8>) -> Result<Vec<u8>, JsError> {
        let texts: Vec<String> = decode(&request)?;
        let scores = self.0.score(&texts.iter().map(String::as_str).collect::<Vec<_>>()).await?;
        encode(&Scores { surprises: scores.iter().map(Score::surprise).collect(), on_gpu: ON_GPU })
    }
}
