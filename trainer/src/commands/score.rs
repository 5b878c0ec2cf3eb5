use super::{Input, LANGUAGE_MODEL, load_model, write_json};
use anyhow::{Context, Result};
use kreyon::device::DeviceName;
use kreyon_shared::language::{self, Scorer, SentenceScore, Surprise};
use kreyon_shared::text::{self, Span};
use serde_json::{Value, json};
use std::io::{BufWriter, Write};
use std::path::PathBuf;

/// Lines are scored together up to about this size, which fills the model's batches.
const BATCH_BYTES: usize = 1 << 16;

#[derive(clap::Args)]
pub struct Score {
    #[command(flatten)]
    input: Input,
    /// Write an object a line: `perplexity`, `bits_per_char`, `words` and `sentences`
    #[arg(long)]
    json: bool,
    /// Write one score for all the input
    #[arg(long)]
    total: bool,
    /// A language model to use in place of the shipped one
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    device: DeviceName,
}

impl Score {
    pub fn run(self) -> Result<()> {
        let model = load_model(self.model.as_deref(), LANGUAGE_MODEL)?;
        let scorer = Scorer::new(model, &self.device.open()?).context("cannot load the model")?;
        let mut output = BufWriter::new(std::io::stdout().lock());
        let mut total = Surprise::default();
        for reader in self.input.readers() {
            let mut reader = reader?;
            let mut batch = String::new();
            while let Some(chunk) = reader.next_chunk()? {
                batch.push_str(&chunk);
                if batch.len() < BATCH_BYTES && !reader.is_drained() {
                    continue;
                }
                let lines: Vec<&str> = text::lines(&batch).collect();
                for (line, score) in lines.iter().zip(pollster::block_on(scorer.score(&lines))?) {
                    total = [total, score.surprise()].into_iter().sum();
                    match (self.total, self.json) {
                        (true, _) => {}
                        (false, true) => write_json(&mut output, &line_json(line, &score))?,
                        (false, false) => writeln!(output, "{}", columns(score.surprise()))?,
                    }
                }
                output.flush()?;
                batch.clear();
            }
        }
        match (self.total, self.json) {
            (false, _) => {}
            (true, true) => write_json(&mut output, &surprise_json(total))?,
            (true, false) => writeln!(output, "{}", columns(total))?,
        }
        Ok(output.flush()?)
    }
}

/// Perplexity and bits per character; nothing for a line without words.
fn columns(surprise: Surprise) -> String {
    match surprise.perplexity().zip(surprise.bits_per_char()) {
        Some((perplexity, bits)) => format!("{}\t{bits:.4}", Surprise::show_perplexity(perplexity)),
        None => String::new(),
    }
}

fn surprise_json(surprise: Surprise) -> Value {
    json!({ "perplexity": surprise.perplexity(), "bits_per_char": surprise.bits_per_char(), "bits": surprise.bits })
}

fn line_json(line: &str, score: &language::Score) -> Value {
    let part = |span: Span, surprise| {
        let mut value = surprise_json(surprise);
        (value["start"], value["end"]) = (span.start.into(), span.end.into());
        value["text"] = line[span].into();
        value
    };
    let words = score.sentences.iter().flat_map(|sentence| &sentence.words);
    let mut value = surprise_json(score.surprise());
    value["words"] = words.map(|word| part(word.span.clone(), word.surprise)).collect();
    value["sentences"] =
        score.sentences.iter().map(|sentence: &SentenceScore| part(sentence.span(), sentence.surprise())).collect();
    value
}
