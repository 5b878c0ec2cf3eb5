//! Training a translation model.

mod corpus;
mod example;
mod glossaries;
mod task;

pub use corpus::Corpus;
pub use task::Translating;
