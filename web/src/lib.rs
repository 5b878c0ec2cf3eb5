//! The messages between the page and its workers.

use kreyon_shared::documents::{DocumentError, Format};
use kreyon_shared::language::Score;
use kreyon_shared::spelling::{Correction, Preferences};
use kreyon_shared::translation::Sentence;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use wasm_bindgen::JsError;

/// What the spelling worker answers with a correction for each text.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Spell {
    /// The text box, as it changes.
    Draft(String, Preferences),
    /// Passages that follow those of the last request.
    Passages(Vec<String>, Preferences),
}

/// A word to look up in the lexicon.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Query {
    pub word: String,
    pub language: String,
}

/// A step in the work on a file. Its answer is a [`Stepped`] of what each one names.
#[derive(Serialize, Deserialize)]
pub enum Step {
    /// A table's first row.
    Peek(Upload),
    /// The passages.
    Open(Upload, Format),
    /// The texts to translate.
    Correct(Vec<Correction>),
    /// The number of doubtful sentences.
    Translate(Vec<Vec<Sentence>>),
    /// The file's bytes.
    Write,
}

pub type Stepped<T> = Result<T, DocumentError>;

#[derive(Clone, Serialize, Deserialize)]
pub struct Upload {
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
    /// It is in Windows-1252, as older Windows programs save Haitian, English and French.
    pub is_legacy: bool,
}

/// The scoring worker's answer to a list of texts.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    pub texts: Vec<Score>,
    /// The model's.
    pub language: String,
    pub on_gpu: bool,
}

/// Texts to translate, from one ISO 639-3 code to another.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Batch {
    pub languages: [String; 2],
    pub texts: Vec<String>,
}

/// The sentences of each text of a [`Batch`].
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Translated {
    pub texts: Vec<Vec<Sentence>>,
    /// All that the model has. A batch without texts asks only for these.
    pub directions: Vec<[String; 2]>,
    pub on_gpu: bool,
}

pub fn encode(message: &impl Serialize) -> Result<Vec<u8>, JsError> {
    Ok(bincode::serde::encode_to_vec(message, bincode::config::standard())?)
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, JsError> {
    Ok(bincode::serde::decode_from_slice(bytes, bincode::config::standard())?.0)
}
