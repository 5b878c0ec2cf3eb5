//! Translation by one small Transformer, between any languages in Latin letters.
//!
//! A text's [`sentences`] are cut into [`parts`]. With the [`glossary`] they become a [`source`], the
//! [`search`] asks the [`network`] for a translation, and the [`vocabulary`] writes it out. Its [`facts`] are
//! checked against the source's.

mod facts;
pub mod glossary;
pub mod names;
pub mod network;
mod numbers;
pub mod parts;
mod search;
mod sentences;
pub mod source;
mod translator;
mod variants;
pub mod vocabulary;

pub use sentences::sentences;
pub use translator::{BEAM, MAX_TOKENS, Sentence, Translator, UnknownDirection, assemble};

use crate::container::{Credit, Kind, Stored, require};
use crate::weights::Weights;
use glossary::Glossary;
use network::Architecture;
use serde::{Deserialize, Serialize};
use vocabulary::{TAGS, Vocabulary};

#[derive(Clone, Serialize, Deserialize)]
pub struct TranslationModel {
    pub credits: Vec<Credit>,
    pub vocabulary: Vocabulary,
    /// Each has the tag of its place.
    pub directions: Vec<Direction>,
    pub architecture: Architecture,
    pub weights: Weights,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Direction {
    /// ISO 639-3 codes.
    pub from: String,
    pub to: String,
    pub glossary: Glossary,
}

impl Stored for TranslationModel {
    const KIND: Kind = Kind::TranslationModel;

    fn check(&self) -> Result<(), &'static str> {
        require(self.directions.len() <= TAGS, "there are too many directions")?;
        self.directions.iter().try_for_each(|direction| direction.glossary.check())?;
        self.architecture.check().and(require(self.weights.is_finite(), "a weight is not a number"))
    }
}
