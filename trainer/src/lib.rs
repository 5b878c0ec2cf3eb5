//! Data, training, evaluation and export for Kreyon's models.

pub mod chrf;
pub mod data;
pub mod device;
pub mod evaluation;
pub mod files;
mod language;
pub mod ngram;
pub mod recipe;
pub mod respell;
pub mod run;
mod spelling;
mod training;
mod translation;
pub mod workers;
