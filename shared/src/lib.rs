//! Everything in Kreyon that runs both natively and in the browser.
//! It touches no file, network or DOM: models arrive as bytes.

pub mod container;
pub mod documents;
pub mod kernels;
pub mod language;
pub mod lexicon;
pub mod ngram;
pub mod spelling;
pub mod subwords;
pub mod text;
pub mod translation;
pub mod weights;
