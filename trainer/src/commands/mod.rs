//! Each command's arguments and output. The work is in the library.

pub mod data;
mod documents;
pub mod eval;
pub mod normalize;
mod output;
pub mod respell;
pub mod score;
pub mod train;
pub mod translate;
pub mod typology;

use anyhow::Result;
use encoding_rs::Encoding;
use kreyon::files::{self, TextReader};
use kreyon_shared::container::Stored;
use std::io::Write;
use std::path::{Path, PathBuf};

static SPELLING_MODEL: &[u8] = include_bytes!("../../../public/models/hat-spelling.kreyon");
static LANGUAGE_MODEL: &[u8] = include_bytes!("../../../public/models/hat-language.kreyon");
static TRANSLATION_MODEL: &[u8] = include_bytes!("../../../public/models/hat-translation.kreyon");

fn load_model<T: Stored>(file: Option<&Path>, shipped: &[u8]) -> Result<T> {
    file.map_or_else(|| Ok(T::from_bytes(shipped)?), files::load)
}

#[derive(clap::Args)]
struct Decoding {
    /// The input's encoding, such as windows-1252 [default: UTF-8, or UTF-16 with a byte-order mark]
    #[arg(long, value_parser = |label: &str| Encoding::for_label_no_replacement(label.as_bytes()).ok_or("unknown encoding"))]
    encoding: Option<&'static Encoding>,
}

#[derive(clap::Args)]
struct Input {
    /// The files to read; `-` is standard input
    #[arg(default_value = "-", value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    decoding: Decoding,
}

impl Input {
    fn readers(&self) -> impl Iterator<Item = Result<TextReader>> {
        self.files.iter().map(|file| self.open(file))
    }

    fn open(&self, file: &Path) -> Result<TextReader> {
        TextReader::open(file, self.decoding.encoding)
    }
}

fn write_json(output: &mut impl Write, value: &impl serde::Serialize) -> Result<()> {
    Ok(writeln!(output, "{}", serde_json::to_string(value)?)?)
}
