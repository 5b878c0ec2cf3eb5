use super::documents::{Documents, Opened};
use super::output::Output;
use super::{SPELLING_MODEL, load_model, write_json};
use anyhow::{Result, ensure};
use kreyon::files::{self, TextReader};
use kreyon_shared::spelling::{Correction, Edit, Normalizer, Reason, SpellingModel, Unknown};
use kreyon_shared::text;
use serde::Serialize;
use similar::TextDiff;
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Normalize {
    #[command(flatten)]
    documents: Documents,
    /// Write an object a line: `text`, `edits`, `suggestions` and `unknown`
    #[arg(long, conflicts_with_all = ["check", "diff", "columns"])]
    json: bool,
    /// List the corrections without making them, and fail if there are any
    #[arg(long, conflicts_with = "output")]
    check: bool,
    /// Write the corrections as a unified diff
    #[arg(long, conflicts_with = "output")]
    diff: bool,
    /// Write pronouns in full: mwen ap
    #[arg(long)]
    long_pronouns: bool,
    /// Start each line and sentence with a capital
    #[arg(long)]
    sentence_capitals: bool,
    /// Spell places in Haitian: Pòtoprens
    #[arg(long)]
    place_names: bool,
    /// A spelling model to use in place of the shipped one
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
}

#[derive(Serialize)]
struct LineJson<'a> {
    text: String,
    edits: Vec<EditJson<'a>>,
    suggestions: Vec<EditJson<'a>>,
    unknown: Vec<UnknownJson<'a>>,
}

#[derive(Serialize)]
struct UnknownJson<'a> {
    start: usize,
    end: usize,
    original: &'a str,
    alternatives: &'a [String],
}

#[derive(Serialize)]
struct EditJson<'a> {
    start: usize,
    end: usize,
    original: &'a str,
    replacement: &'a str,
    reason: Reason,
    confidence: f32,
    alternatives: &'a [String],
}

impl Normalize {
    pub fn run(self) -> Result<()> {
        let model: SpellingModel = load_model(self.model.as_deref(), SPELLING_MODEL)?;
        let mut normalizer = Normalizer::new(&model);
        normalizer.preferences = self.documents.preferences()?;
        normalizer.preferences.long_pronouns = self.long_pronouns;
        normalizer.preferences.sentence_capitals = self.sentence_capitals;
        normalizer.preferences.place_names = self.place_names;
        let mut changes = 0;
        self.documents.each(|path, output| {
            normalizer.start_text();
            if self.check || self.diff {
                changes += self.report(path, &mut normalizer, output)?;
                return Ok(());
            }
            match self.documents.open(path, self.json)? {
                Opened::Lines(reader) => self.stream(reader, &mut normalizer, output),
                Opened::Whole(mut document) => {
                    document.correct(&normalizer.correct_each(&document.passages()));
                    Ok(output.write_all(&document.write()?)?)
                }
            }
        })?;
        ensure!(!self.check || changes == 0, "corrections to make: {changes}");
        Ok(())
    }

    fn stream(&self, mut reader: TextReader, normalizer: &mut Normalizer, output: &mut Output) -> Result<()> {
        while let Some(chunk) = reader.next_chunk()? {
            if self.json {
                for line in text::lines(&chunk) {
                    write_json(output, &line_json(line, &normalizer.correct_more(line)))?;
                }
            } else {
                output.write_all(normalizer.correct_more(&chunk).apply(&chunk).as_bytes())?;
            }
            if reader.is_drained() {
                output.flush()?;
            }
        }
        Ok(())
    }

    /// Writes what would change, and gives the number of changes.
    fn report(&self, path: &Path, normalizer: &mut Normalizer, output: &mut Output) -> Result<usize> {
        let (mut document, name) = (self.documents.read(path)?, files::name_of(path));
        let (before, passages) = (document.text(), document.passages());
        let corrections = normalizer.correct_each(&passages);
        let changes = corrections.iter().map(|correction| correction.edits.len()).sum();
        if self.diff {
            document.correct(&corrections);
            let [before, after] = [before, document.text()].map(|text| [document.mark, &text].concat());
            write!(output, "{}", TextDiff::from_lines(&before, &after).unified_diff().header(&name, &name))?;
            return Ok(changes);
        }
        let edits = (passages.iter().zip(&corrections))
            .flat_map(|(passage, correction)| correction.edits.iter().map(|edit| (&passage[edit.span.clone()], edit)));
        let (mut line, mut column, mut done) = (1, 1, 0);
        for (place, (original, edit)) in document.places(&corrections).concat().into_iter().zip(edits) {
            for (at, letter) in before[done..place].char_indices() {
                let ends_line = letter == '\n' || (letter == '\r' && !before[done + at..].starts_with("\r\n"));
                (line, column) = if ends_line { (line + 1, 1) } else { (line, column + 1) };
            }
            done = place;
            writeln!(output, "{name}:{line}:{column}: {original} → {} [{}]", edit.replacement, edit.reason.name())?;
        }
        Ok(changes)
    }
}

fn line_json<'a>(line: &'a str, correction: &'a Correction) -> LineJson<'a> {
    let edit_json = |edit: &'a Edit| EditJson {
        start: edit.span.start,
        end: edit.span.end,
        original: &line[edit.span.clone()],
        replacement: &edit.replacement,
        reason: edit.reason,
        confidence: (edit.confidence * 1000.0).round() / 1000.0,
        alternatives: &edit.alternatives,
    };
    let unknown_json = |Unknown { span, alternatives }: &'a Unknown| UnknownJson {
        start: span.start,
        end: span.end,
        original: &line[span.clone()],
        alternatives,
    };
    LineJson {
        unknown: correction.unknown.iter().map(unknown_json).collect(),
        text: correction.apply(line),
        edits: correction.edits.iter().map(edit_json).collect(),
        suggestions: correction.suggestions.iter().map(edit_json).collect(),
    }
}
