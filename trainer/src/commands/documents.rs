//! The files that `normalize` and `translate` take, and where the result goes.

use super::Input;
use super::output::{Output, write_each};
use anyhow::{Result, ensure};
use kreyon::files::{self, TextReader};
use kreyon_shared::documents::{Columns, Document, Format};
use kreyon_shared::spelling::Preferences;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Documents {
    #[command(flatten)]
    input: Input,
    /// Read each file as txt, md, srt, csv or docx [default: by its extension, or else txt]
    #[arg(long, value_parser = |name: &str| Format::of_extension(name).ok_or("not txt, md, srt, csv or docx"))]
    format: Option<Format>,
    /// A column of a table to work on, by its name in the header or its number; may be repeated
    #[arg(long = "column", value_name = "NAME")]
    columns: Vec<String>,
    /// Write to this file, which may be the input
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// A list of words, one a line, whose spelling is left alone
    #[arg(long, value_name = "FILE")]
    words: Option<PathBuf>,
}

pub enum Opened {
    /// Plain text, which streams.
    Lines(TextReader),
    Whole(Document),
}

impl Documents {
    pub fn preferences(&self) -> Result<Preferences> {
        let mut preferences = Preferences::default();
        let words = self.words.as_deref().map(files::read_lines).transpose()?;
        preferences.allow(words.iter().flatten().map(String::as_str));
        Ok(preferences)
    }

    /// For a result that is the file itself. `as_lines` is for one that is line for line, whatever the format.
    pub fn open(&self, path: &Path, as_lines: bool) -> Result<Opened> {
        let format = self.format_of(path)?;
        if format == Format::Word {
            ensure!(!as_lines, "--json does not take a .docx file");
            ensure!(self.input.files.len() == 1, "give one .docx file at a time");
            ensure!(self.output.is_some() || !io::stdout().is_terminal(), "name the new .docx file with --output");
        }
        Ok(match format == Format::Text || as_lines {
            true => Opened::Lines(self.input.open(path)?),
            false => Opened::Whole(self.read(path)?),
        })
    }

    pub fn read(&self, path: &Path) -> Result<Document> {
        files::read_document(path, &self.format_of(path)?, self.input.decoding.encoding)
    }

    pub fn each(&self, take: impl FnMut(&Path, &mut Output) -> Result<()>) -> Result<()> {
        match &self.output {
            Some(path) => files::replace(path, |file| write_each(&self.input.files, file, take)),
            None => write_each(&self.input.files, &mut io::stdout().lock(), take),
        }
    }

    fn format_of(&self, path: &Path) -> Result<Format> {
        let by_name = || Format::of_extension(path.extension()?.to_str()?);
        match self.format.clone().or_else(by_name).unwrap_or(Format::Text) {
            Format::Table(_) => Ok(Format::Table(Columns::Typed(self.columns.clone()))),
            format => {
                ensure!(self.columns.is_empty(), "{} has no columns; a table needs --format csv", files::name_of(path));
                Ok(format)
            }
        }
    }
}
