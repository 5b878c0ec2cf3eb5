//! Training a translation model, and running one on every core.

mod back_translation;
mod corpus;
mod example;
mod glossaries;
mod lines;
mod task;

pub use back_translation::BackTranslation;
pub use corpus::Corpus;
pub use lines::translate_lines;
pub use task::Translating;
