//! From public sources to prepared corpora: catalogue, fetch, read, prepare.

mod bibles;
pub mod catalogue;
mod french_english;
pub mod line;
pub mod fetch;
mod french;
pub mod hunspell;
pub mod labelled;
pub mod lexicon;
mod messages;
pub mod overlap;
pub mod prepare;
mod readers;
