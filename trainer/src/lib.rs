//! Data, training, evaluation and export for Kreyon's models.

pub mod data;
pub mod device;
pub mod files;
mod language;
pub mod metrics;
pub mod ngram;
pub mod recipe;
pub mod respell;
pub mod run;
mod spelling;
pub mod training;
pub mod translation;
pub mod typology;
pub mod workers;
