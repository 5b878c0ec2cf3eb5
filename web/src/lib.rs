//! The messages between the page and its workers.

use kreyon_shared::language::Surprise;
use kreyon_shared::translation::Sentence;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use wasm_bindgen::JsError;

/// The scoring worker's answer to a list of texts.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    pub surprises: Vec<Surprise>,
    pub on_gpu: bool,
}

/// A text to translate, between two ISO 639-3 codes.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Passage {
    pub from: String,
    pub to: String,
    pub text: String,
}

/// The first sentences of a [`Passage`], or all of them.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Translated {
    pub sentences: Vec<Sentence>,
    pub is_whole: bool,
    pub on_gpu: bool,
}

pub fn encode(message: &impl Serialize) -> Result<Vec<u8>, JsError> {
    Ok(bincode::serde::encode_to_vec(message, bincode::config::standard())?)
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, JsError> {
    Ok(bincode::serde::decode_from_slice(bytes, bincode::config::standard())?.0)
}
