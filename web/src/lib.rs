//! What the page and its workers share: their messages, and how a worker gets its model.

use kreyon_shared::container::Stored;
use kreyon_shared::language::Surprise;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use wasm_bindgen::JsError;

/// The scoring worker's answer to a list of texts.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    pub surprises: Vec<Surprise>,
    pub on_gpu: bool,
}

pub fn encode(message: &impl Serialize) -> Result<Vec<u8>, JsError> {
    Ok(bincode::serde::encode_to_vec(message, bincode::config::standard())?)
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, JsError> {
    Ok(bincode::serde::decode_from_slice(bytes, bincode::config::standard())?.0)
}

pub async fn fetch_model<T: Stored>(path: &str) -> Result<T, JsError> {
    let response = gloo_net::http::Request::get(path).send().await?;
    if !response.ok() {
        return Err(JsError::new(&format!("{path}: HTTP {}", response.status())));
    }
    T::from_bytes(&response.binary().await?).map_err(|error| JsError::new(&format!("{path}: {error}")))
}
