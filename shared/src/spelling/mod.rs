//! Rewrites Haitian as people type it into the official spelling: a noisy channel over a lattice.
//!
//! A line becomes [`token`]s. Each gets [`candidates`] from the [`channel`] and from known
//! [`habits`]. The [`ranker`] scores them under the line's [`style`], and the [`lattice`] adds
//! n-gram context and gives each a probability. The [`Normalizer`] turns those into [`Edit`]s.

pub mod candidates;
mod casing;
pub mod channel;
mod decision;
mod edit;
mod features;
pub mod habits;
pub mod lattice;
mod memory;
mod normalizer;
mod preferences;
pub mod ranker;
mod reason;
mod search;
pub mod style;
pub mod token;
mod trie;
pub mod vocabulary;

pub use casing::recase;
pub use edit::{Correction, Edit, Unknown};
pub use normalizer::Normalizer;
pub use preferences::Preferences;
pub use reason::Reason;

use crate::container::{Credit, Kind, Stored, require};
use crate::ngram::Ngram;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Serialize, Deserialize)]
pub struct SpellingModel {
    pub credits: Vec<Credit>,
    pub vocabulary: vocabulary::Vocabulary,
    /// Over the vocabulary's ids.
    pub context: Ngram,
    /// Over a word's bytes: how Haitian an unknown word looks.
    pub letters: Ngram,
    pub channel: channel::Channel,
    pub habits: habits::Habits,
    /// French and English words, each with its negative log frequency in nats.
    pub foreign: BTreeMap<String, u8>,
    /// Without accents.
    pub first_names: BTreeSet<String>,
    pub ranker: ranker::Ranker,
}

impl Stored for SpellingModel {
    const KIND: Kind = Kind::SpellingModel;

    fn check(&self) -> Result<(), &'static str> {
        let fits = self.context.vocabulary_size() == self.vocabulary.size() && self.letters.vocabulary_size() == 256;
        require(fits, "the vocabulary does not fit the n-grams")
    }
}
