//! The chosen columns of a CSV file.

use super::DocumentError;
use super::passage::{Passage, Piece};
use crate::text::{self, canonical};
use csv_core::{ReadFieldResult, ReaderBuilder};
use serde::{Deserialize, Serialize};

/// A cell that starts with one of these is run by a spreadsheet.
const FORMULA: [char; 4] = ['=', '+', '-', '@'];
/// The rows that show the delimiter and the header.
const SAMPLE_ROWS: usize = 50;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Columns {
    /// Names, or numbers from 1. A name leaves alone its row and those above. One column needs no choosing.
    Typed(Vec<String>),
    /// Counted from 0.
    Picked { columns: Vec<usize>, has_header: bool },
}

impl Default for Columns {
    fn default() -> Self {
        Self::Typed(Vec::new())
    }
}

/// The first row that is no title.
pub fn first_row(source: &str) -> Vec<String> {
    let sample = sample(source, delimiter(source));
    sample.get(after_titles(&sample)).cloned().unwrap_or_default()
}

fn sample(source: &str, delimiter: char) -> Vec<Vec<String>> {
    rows(source, delimiter).take(SAMPLE_ROWS).map(|row| row.into_iter().map(|cell| cell.text).collect()).collect()
}

fn after_titles(sample: &[Vec<String>]) -> usize {
    let is_full = |row: &Vec<String>| row.iter().filter(|cell| !cell.trim().is_empty()).count() > 1;
    // In a table of one column, a stray delimiter makes no header.
    sample
        .iter()
        .position(is_full)
        .filter(|_| 2 * sample.iter().filter(|row| row.len() > 1).count() >= sample.len())
        .unwrap_or(0)
}

/// Spreadsheets write semicolons wherever the comma is the decimal mark.
pub(super) fn delimiter(source: &str) -> char {
    if let Some((named, _)) = declaration(source) {
        return named;
    }
    let agreement = |delimiter: char| {
        let widths: Vec<usize> = sample(source, delimiter).iter().map(Vec::len).collect();
        let alike = |&width: &usize| widths.iter().filter(|&&other| other == width && width > 1).count();
        widths.iter().map(alike).max().filter(|most| 2 * most > widths.len())
    };
    let found = [',', ';', '\t'].into_iter().filter_map(|delimiter| Some((delimiter, agreement(delimiter)?)));
    found.max_by_key(|found| found.1).map_or(',', |found| found.0)
}

/// The delimiter that a first line such as Excel's `sep=;` names, and that line's length.
fn declaration(source: &str) -> Option<(char, usize)> {
    match text::lines(source).next()?.as_bytes() {
        line @ [b's', b'e', b'p', b'=', named] => Some(((*named).into(), line.len())),
        _ => None,
    }
}

pub(super) fn passages(source: &str, delimiter: char, columns: &Columns) -> Result<Vec<Passage>, DocumentError> {
    let sample = sample(source, delimiter);
    let (columns, header) = match columns {
        Columns::Picked { columns, has_header } => (columns.clone(), has_header.then(|| after_titles(&sample))),
        Columns::Typed(choices) => chosen(choices, &sample).ok_or_else(|| DocumentError::Columns(first_row(source)))?,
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
            if columns.contains(&column) && Some(index) > header && !piece.text.starts_with('=') {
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

/// The columns, and the row that names them.
fn chosen(choices: &[String], sample: &[Vec<String>]) -> Option<(Vec<usize>, Option<usize>)> {
    let width = sample.iter().map(Vec::len).max().unwrap_or(0);
    if choices.is_empty() {
        return (width <= 1).then(|| (vec![0], None));
    }
    let by_number = |choice: &String| choice.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < width);
    let is_named = choices.iter().any(|choice| by_number(choice).is_none());
    sample.iter().enumerate().find_map(|(row, names)| {
        let by_name =
            |choice: &String| names.iter().position(|name| canonical(name.trim()) == canonical(choice.trim()));
        let columns =
            choices.iter().map(|choice| by_number(choice).or_else(|| by_name(choice))).collect::<Option<_>>()?;
        Some((columns, is_named.then_some(row)))
    })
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
