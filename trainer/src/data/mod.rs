//! From public sources to prepared corpora: catalogue, fetch, read, prepare.

pub mod catalogue;
pub mod fetch;
pub mod labelled;
pub mod lexicon;
mod messages;
pub mod overlap;
pub mod prepare;
mod readers;
