use super::{Input, SPELLING_MODEL, load_model, write_json};
use anyhow::Result;
use kreyon_shared::spelling::{Correction, Edit, Normalizer, Reason, SpellingModel};
use kreyon_shared::text;
use serde::Serialize;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Normalize {
    #[command(flatten)]
    input: Input,
    /// Write an object a line: `text`, `edits` and `suggestions`
    #[arg(long)]
    json: bool,
    /// A spelling model to use in place of the shipped one
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
}

#[derive(Serialize)]
struct LineJson<'a> {
    text: String,
    edits: Vec<EditJson<'a>>,
    suggestions: Vec<EditJson<'a>>,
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
        let mut output = BufWriter::new(std::io::stdout().lock());
        let mut mid_line = false;
        for reader in self.input.readers() {
            let mut reader = reader?;
            normalizer.start_text();
            while let Some(chunk) = reader.next_chunk()? {
                if self.json {
                    for line in text::lines(&chunk) {
                        write_json(&mut output, &line_json(line, &normalizer.correct_more(line)))?;
                    }
                } else {
                    // A file without a final line end must not run into the next one.
                    let separator = if mid_line { "\n" } else { "" };
                    write!(output, "{separator}{}", normalizer.correct_more(&chunk).apply(&chunk))?;
                    mid_line = !chunk.ends_with(['\n', '\r']);
                }
                if reader.is_drained() {
                    output.flush()?;
                }
            }
        }
        Ok(output.flush()?)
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
    LineJson {
        text: correction.apply(line),
        edits: correction.edits.iter().map(edit_json).collect(),
        suggestions: correction.suggestions.iter().map(edit_json).collect(),
    }
}
