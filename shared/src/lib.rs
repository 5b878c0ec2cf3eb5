//! Everything in Kreyon that runs both natively and in the browser.
//! It touches no file, network or DOM: models arrive as bytes.

pub mod container;
pub mod language;
pub mod ngram;
pub mod spelling;
pub mod text;
