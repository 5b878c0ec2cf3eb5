//! Subword language models of any language, and the scores that they give a text.

pub mod batch;
mod lstm;
pub mod network;
mod score;
mod transformer;

pub use score::{Score, Scorer, SentenceScore, Surprise, WordScore};

use crate::container::{Credit, Kind, Stored, require};
use crate::ngram::Ngram;
use crate::subwords::Subwords;
use crate::weights::Weights;
use network::Architecture;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct LanguageModel {
    /// An ISO 639-3 code.
    pub language: String,
    pub credits: Vec<Credit>,
    pub subwords: Subwords,
    pub predictor: Predictor,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Predictor {
    Ngram(Ngram),
    Neural(Architecture, Weights),
}

impl Stored for LanguageModel {
    const KIND: Kind = Kind::LanguageModel;

    fn check(&self) -> Result<(), &'static str> {
        match &self.predictor {
            Predictor::Ngram(ngram) => {
                require(ngram.vocabulary_size() == self.subwords.size(), "the vocabulary does not fit the model")
            }
            Predictor::Neural(architecture, weights) => {
                architecture.check().and(require(weights.is_finite(), "a weight is not a number"))
            }
        }
    }
}
