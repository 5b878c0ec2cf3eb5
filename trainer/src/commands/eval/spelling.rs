use crate::commands::{Decoding, SPELLING_MODEL, load_model, write_json};
use anyhow::{Context, Result};
use kreyon::files::TextReader;
use kreyon::metrics::spelling::{Kind, Report, parse_pairs};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Spelling {
    pairs: PathBuf,
    #[command(flatten)]
    decoding: Decoding,
    /// A spelling model to use in place of the shipped one
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// Write the figures as one object
    #[arg(long)]
    json: bool,
    /// List what is still wrong instead, as `output<TAB>reference`
    #[arg(long, conflicts_with = "json")]
    differences: bool,
}

impl Spelling {
    pub fn run(self) -> Result<()> {
        let table = TextReader::open(&self.pairs, self.decoding.encoding)?.into_string()?;
        let pairs = parse_pairs(&table).with_context(|| self.pairs.display().to_string())?;
        let report = Report::measure(&load_model(self.model.as_deref(), SPELLING_MODEL)?, &pairs);
        let mut output = std::io::stdout().lock();
        if self.differences {
            return Ok(report
                .differences
                .iter()
                .try_for_each(|(found, wanted)| writeln!(output, "{found}\t{wanted}"))?);
        }
        if self.json {
            let mut value = serde_json::to_value(&report)?;
            value["error_reduction"] = report.error_reduction().into();
            return write_json(&mut output, &value);
        }

        let [before, after] =
            [report.errors_before, report.errors_after].map(|errors| 100.0 * errors as f64 / report.words as f64);
        let reduction = report.error_reduction().map(|share| format!(", error reduction {:.1}%", 100.0 * share));
        writeln!(output, "word errors {before:.2}% -> {after:.2}%{}\n", reduction.unwrap_or_default())?;
        writeln!(output, "{:<14} {:>7} {:>7} {:>7} {:>7}", "kind", "edits", "helped", "harmed", "left")?;
        for (name, Kind { edits, helped, harmed, left }) in &report.kinds {
            writeln!(output, "{name:<14} {edits:>7} {helped:>7} {harmed:>7} {left:>7}")?;
        }
        Ok(())
    }
}
