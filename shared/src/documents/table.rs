//! The chosen columns of a CSV file.

use super::DocumentError;
use super::passage::{Passage, Piece};
use crate::text::{self, canonical};
use csv_core::{ReadFieldResult, ReaderBuilder};
use serde::{Deserialize, Serialize};

/// A cell that starts with one of these is run by a spreadsheet.
const FORMULA: [char; 4] = ['=', '+', '-', '@'];
/// How many rows must agree on a delimiter.
const SAMPLE_ROWS: usize = 50;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Columns {
    /// Names in the first row, or numbers from 1. A name makes that row a header. One column needs no choosing.
    Typed(Vec<String>),
    /// Counted from 0.
    Picked { columns: Vec<usize>, has_header: bool },
}

impl Default for Columns {
    fn default() -> Self {
        Self::Typed(Vec::new())
    }
}

pub fn first_row(source: &str) -> Vec<String> {
    rows(source, delimiter(source)).next().into_iter().flatten().map(|cell| cell.text).collect()
}

/// Spreadsheets write semicolons wherever the comma is the decimal mark.
pub(super) fn delimiter(source: &str) -> char {
    if let Some((named, _)) = declaration(source) {
        return named;
    }
    let fits = |&delimiter: &char| {
        let widths: Vec<usize> = rows(source, delimiter).take(SAMPLE_ROWS).map(|row| row.len()).collect();
        widths.iter().all(|&width| width > 1 && width == widths[0])
    };
    let is_in_first_row = |&delimiter: &char| rows(source, delimiter).next().is_some_and(|row| row.len() > 1);
    ['\t', ';', ','].into_iter().find(fits).or([',', ';', '\t'].into_iter().find(is_in_first_row)).unwrap_or(',')
}

/// The delimiter that a first line such as Excel's `sep=;` names, and that line's length.
fn declaration(source: &str) -> Option<(char, usize)> {
    match text::lines(source).next()?.as_bytes() {
        line @ [b's', b'e', b'p', b'=', named] => Some(((*named).into(), line.len())),
        _ => None,
    }
}

pub(super) fn passages(source: &str, delimiter: char, columns: &Columns) -> Result<Vec<Passage>, DocumentError> {
    let (columns, has_header) = match columns {
        Columns::Picked { columns, has_header } => (columns.clone(), *has_header),
        Columns::Typed(choices) => chosen(choices, first_row(source))?,
    };
    let mut passages = Vec::new();
    for (index, row) in rows(source, delimiter).enumerate() {
        for (column, piece) in row.into_iter().enumerate() {
            let written = &source[piece.span.clone()];
            if written.starts_with('"')
                && written.trim_end() != quoted(&piece.text[..piece.text.len() - padding(written)])
            {
                return Err(DocumentError::Quotes(text::lines(&source[..=piece.span.start]).count()));
            }
            if columns.contains(&column) && !(has_header && index == 0) && !piece.text.starts_with('=') {
                passages.push(piece.into());
            }
        }
    }
    Ok(passages)
}

/// The spaces after a closing quotation mark, which the cell takes in.
fn padding(written: &str) -> usize {
    written.len() - written.trim_end().len()
}

fn chosen(choices: &[String], names: Vec<String>) -> Result<(Vec<usize>, bool), DocumentError> {
    let by_name = |choice: &String| names.iter().position(|name| canonical(name.trim()) == canonical(choice.trim()));
    let by_number = |choice: &String| choice.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < names.len());
    match choices.iter().map(|choice| by_number(choice).or_else(|| by_name(choice))).collect::<Option<Vec<_>>>() {
        Some(columns) if !columns.is_empty() => Ok((columns, choices.iter().any(|choice| by_number(choice).is_none()))),
        Some(_) if names.len() <= 1 => Ok((vec![0], false)),
        _ => Err(DocumentError::Columns(names)),
    }
}

fn rows(source: &str, delimiter: char) -> impl Iterator<Item = Vec<Piece>> {
    let mut reader = ReaderBuilder::new().delimiter(delimiter as u8).build();
    let (mut done, mut buffer) = (declaration(source).map_or(0, |(_, length)| length), [0; 1024]);
    std::iter::from_fn(move || {
        let (mut row, mut start, mut text) = (Vec::new(), done, Vec::new());
        loop {
            let (result, read, written) = reader.read_field(&source.as_bytes()[done..], &mut buffer);
            done += read;
            text.extend(&buffer[..written]);
            match result {
                ReadFieldResult::End => return None,
                ReadFieldResult::Field { record_end } => {
                    // The reader takes in the line ends before a cell and, unless the file ends, one byte after it.
                    let written = source[start..done - read.min(1)].trim_start_matches(['\r', '\n']);
                    let text = String::from_utf8(std::mem::take(&mut text)).expect("only ASCII is taken out");
                    row.push(Piece::new(text::span_of(source, written), text));
                    start = done;
                    if record_end {
                        return Some(row);
                    }
                }
                _ => {}
            }
        }
    })
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// A cell that was text stays text.
pub(super) fn cell(old: &str, text: &str, delimiter: char) -> String {
    let lead = |text: &str| text.trim_start_matches(['"', ' ']).chars().next().filter(|c| FORMULA.contains(c));
    let text = if lead(text).is_some() && lead(text) != lead(old) { format!("'{text}") } else { text.to_owned() };
    if old.starts_with('"') || text.contains([delimiter, '"', '\r', '\n']) { quoted(&text) } else { text }
}
