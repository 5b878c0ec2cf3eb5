//! Corrects or translates the prose in a file, and leaves every other byte as it was.
//!
//! A format's reader cuts a file into passages: paragraphs, cues or cells. A passage reads as plain text, and
//! remembers which piece of the file holds each part of it.

mod markdown;
mod passage;
mod sharing;
mod subtitles;
mod table;
mod word;

pub use table::{Columns, first_row};

use crate::spelling::Correction;
use crate::text::{self, Span};
use crate::translation::Sentence;
use encoding_rs::{Encoding, UTF_8};
use passage::{Passage, Piece};
use serde::{Deserialize, Serialize};

/// The most that a file may hold, packed or unpacked.
pub const MAX_BYTES: usize = 64 << 20;
const MARK: &str = "\u{feff}";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Format {
    Text,
    Markdown,
    Subtitles,
    Table(Columns),
    Word,
}

impl Format {
    /// The format that a file name's extension stands for.
    pub fn of_extension(extension: &str) -> Option<Self> {
        Some(match &*extension.to_ascii_lowercase() {
            "txt" => Self::Text,
            "md" | "markdown" => Self::Markdown,
            "srt" => Self::Subtitles,
            "csv" => Self::Table(Columns::default()),
            "docx" => Self::Word,
            _ => return None,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum DocumentError {
    #[error("larger than {} MiB, packed or unpacked", MAX_BYTES >> 20)]
    TooLarge,
    #[error("not {0} text")]
    Encoding(String),
    #[error("not a sound .docx file, or one with a password: {0}")]
    Word(String),
    #[error("line {0}: a cell opens with a quotation mark, but does not end with one")]
    Quotes(usize),
    #[error("choose among its columns, by name or by number: {}", .0.join(", "))]
    Columns(Vec<String>),
}

pub struct Document {
    parts: Vec<Part>,
    wrapping: Wrapping,
    /// What stood before [`Self::text`] in a UTF-8 file: a byte-order mark, or nothing.
    pub mark: &'static str,
}

/// The whole of a text file, or one XML file of an archive.
struct Part {
    source: String,
    passages: Vec<Passage>,
}

enum Wrapping {
    None,
    Table { delimiter: char, has_mark: bool },
    Word(word::Archive),
}

/// Without `encoding` the text is UTF-8, or UTF-16 with a byte-order mark.
pub fn decode(bytes: &[u8], encoding: Option<&'static Encoding>) -> Result<String, DocumentError> {
    match encoding.unwrap_or(UTF_8).decode(bytes) {
        (text, _, false) if !text.contains('\0') => Ok(text.into_owned()),
        (_, used, _) => Err(DocumentError::Encoding(used.name().to_owned())),
    }
}

impl Document {
    pub fn read(bytes: &[u8], format: &Format, encoding: Option<&'static Encoding>) -> Result<Self, DocumentError> {
        if bytes.len() > MAX_BYTES {
            return Err(DocumentError::TooLarge);
        }
        if *format == Format::Word {
            let (archive, parts) = word::read(bytes)?;
            return Ok(Self { parts, wrapping: Wrapping::Word(archive), mark: "" });
        }
        let (source, mut wrapping) = (decode(bytes, encoding)?, Wrapping::None);
        let passages = match format {
            Format::Markdown => markdown::passages(&source),
            Format::Subtitles => subtitles::passages(&source),
            Format::Table(columns) => {
                let delimiter = table::delimiter(&source);
                // A spreadsheet that did not save plain UTF-8 needs the mark to read it.
                wrapping = Wrapping::Table { delimiter, has_mark: source.as_bytes() != bytes };
                table::passages(&source, delimiter, columns)?
            }
            _ => text::lines(&source)
                .filter(|line| !line.is_empty())
                .map(|line| Piece::of(&source, text::span_of(&source, line)).into())
                .collect(),
        };
        let mark = if bytes.starts_with(MARK.as_bytes()) { MARK } else { "" };
        Ok(Self { parts: vec![Part { source, passages }], wrapping, mark })
    }

    /// The texts to correct, in order.
    pub fn passages(&self) -> Vec<String> {
        self.all().map(Passage::text).collect()
    }

    /// Takes a correction for each of [`Self::passages`].
    pub fn correct(&mut self, corrections: &[Correction]) {
        self.all_mut().zip(corrections).for_each(|(passage, correction)| passage.correct(correction));
    }

    /// Each passage, followed by its formatted phrases, whose translations show where the formatting goes.
    pub fn texts_to_translate(&self) -> Vec<String> {
        self.all().flat_map(Passage::texts_to_translate).collect()
    }

    /// Takes the sentences of each of [`Self::texts_to_translate`], and gives those that went into the document.
    pub fn translate(&mut self, translations: Vec<Vec<Sentence>>) -> Vec<Sentence> {
        let mut translations = translations.into_iter();
        self.all_mut().flat_map(|passage| passage.translate(&mut translations)).collect()
    }

    /// The file as it is now, or for Word a line for each paragraph.
    pub fn text(&self) -> String {
        let written = |write: &dyn Fn(&str, &str) -> String| self.parts[0].written(write);
        match self.wrapping {
            Wrapping::None => written(&|_, text| text.to_owned()),
            Wrapping::Table { delimiter, .. } => written(&|old, text| table::cell(old, text, delimiter)),
            Wrapping::Word(_) => self.all().map(|passage| passage.text() + "\n").collect(),
        }
    }

    /// For each passage of an unchanged document, where its edits start in [`Self::text`].
    pub fn places(&self, corrections: &[Correction]) -> Vec<Vec<usize>> {
        let mut paragraph: Span = 0..0;
        let place = |(passage, correction): (&Passage, &Correction)| {
            paragraph = paragraph.end..paragraph.end + passage.text().len() + 1;
            let starts = correction.edits.iter().map(|edit| edit.span.start);
            match self.wrapping {
                Wrapping::Word(_) => starts.map(|start| paragraph.start + start).collect(),
                _ => passage.places(&self.parts[0].source, starts),
            }
        };
        self.all().zip(corrections).map(place).collect()
    }

    /// Text is written as UTF-8.
    pub fn write(&self) -> Result<Vec<u8>, DocumentError> {
        match &self.wrapping {
            Wrapping::Word(archive) => archive.with(self.parts.iter().map(|part| part.written(&word::text_element))),
            Wrapping::Table { has_mark: true, .. } => Ok(format!("{MARK}{}", self.text()).into_bytes()),
            _ => Ok(self.text().into_bytes()),
        }
    }

    fn all(&self) -> impl Iterator<Item = &Passage> {
        self.parts.iter().flat_map(|part| &part.passages)
    }

    fn all_mut(&mut self) -> impl Iterator<Item = &mut Passage> {
        self.parts.iter_mut().flat_map(|part| &mut part.passages)
    }
}

impl Part {
    /// `write` gives what stands in the file for a changed piece, from what stood there and its new text.
    fn written(&self, write: &dyn Fn(&str, &str) -> String) -> String {
        // A text box's paragraphs lie inside another.
        let mut changes: Vec<_> = self.passages.iter().flat_map(Passage::changes).collect();
        changes.sort_by_key(|(span, _)| span.start);
        let changes = changes.into_iter().map(|(span, text)| (span.clone(), write(&self.source[span], &text)));
        text::replaced(&self.source, changes)
    }
}
