//! From public sources to prepared corpora: catalogue, fetch, read, prepare.

pub mod catalogue;
pub mod fetch;
mod french;
pub mod hunspell;
pub mod labelled;
pub mod lexicon;
mod messages;
pub mod overlap;
pub mod prepare;
mod readers;
