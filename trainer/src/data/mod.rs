//! From public sources to prepared corpora: catalogue, fetch, read, prepare.

mod bibles;
pub mod catalogue;
pub mod fetch;
mod french;
mod french_english;
pub mod hunspell;
pub mod labelled;
pub mod lexicon;
pub mod line;
mod messages;
pub mod overlap;
pub mod prepare;
mod readers;
