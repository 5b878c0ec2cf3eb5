use crate::commands::{Decoding, write_json};
use anyhow::{Result, bail, ensure};
use kreyon::files::TextReader;
use kreyon::metrics::translation::{MAX_LINE_BYTES, Report, Scores, compare};
use kreyon_shared::text;
use std::io::Write;
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;

#[derive(clap::Args)]
pub struct Translation {
    /// The right translations, one a line
    #[arg(long, value_name = "FILE")]
    reference: PathBuf,
    /// Each system's translations, line for line; `-` is standard input
    #[arg(required = true, value_name = "HYPOTHESES")]
    systems: Vec<PathBuf>,
    #[command(flatten)]
    decoding: Decoding,
    /// Write an object for each system
    #[arg(long)]
    json: bool,
    /// How often the bootstrap resamples the sentences
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    samples: u32,
    #[arg(long, default_value_t = 12345)]
    seed: u64,
}

impl Translation {
    pub fn run(self) -> Result<()> {
        let reference = self.read(&self.reference)?;
        let texts: Vec<String> = self.systems.iter().map(|path| self.read(path)).collect::<Result<_>>()?;
        let written = |text| -> Vec<&str> { text::lines(str::trim_end(text)).collect() };
        let (name, references) = (self.reference.display(), written(&reference));
        ensure!(!reference.trim().is_empty(), "{name} holds no text");
        let mut systems = Vec::new();
        for (path, text) in self.systems.iter().zip(&texts) {
            // Blank lines at the end count only as a system's empty translations.
            let (count, wanted) =
                (text::lines(text).count().min(references.len()).max(written(text).len()), references.len());
            ensure!(count == wanted, "{} has {count} lines, but {name} has {wanted}", path.display());
            systems.push(text::lines(text).take(count).collect());
        }

        let reports = compare(&references, &systems, self.samples as usize, self.seed);
        let mut output = std::io::stdout().lock();
        for (path, report) in self.systems.iter().zip(&reports) {
            if self.json {
                let mut value = serde_json::to_value(report)?;
                value["file"] = path.to_string_lossy().into();
                write_json(&mut output, &value)?;
            } else {
                write_table(&mut output, path, report)?;
            }
        }
        if !self.json {
            writeln!(output, "{}", reports[0].signature)?;
        }
        Ok(())
    }

    fn read(&self, path: &Path) -> Result<String> {
        let whole: String = TextReader::open(path, self.decoding.encoding)?.into_string()?.nfc().collect();
        if let Some(index) = text::lines(&whole).position(|line| line.len() > MAX_LINE_BYTES) {
            bail!("{}, line {}: longer than {MAX_LINE_BYTES} bytes; give a sentence a line", path.display(), index + 1);
        }
        Ok(whole)
    }
}

fn write_table(output: &mut impl Write, path: &Path, report: &Report) -> Result<()> {
    writeln!(output, "{}\n{:<24} {:>8} {:>8} {:>8}", path.display(), "", "BLEU", "chrF++", "CER")?;
    let mut row = |name: &str, Scores { bleu, chrf, cer }, digits: usize| {
        writeln!(output, "{name:<24} {bleu:>8.digits$} {chrf:>8.digits$} {cer:>8.digits$}")
    };
    row("all", report.scores, 2)?;
    row("± at 95%", report.margin, 2)?;
    for band in &report.by_length {
        row(&format!("{} words ({})", band.words, band.sentences), band.scores, 2)?;
    }
    if let Some((bootstrap, wilcoxon)) = report.bootstrap_p.zip(report.wilcoxon_p) {
        row("p, paired bootstrap", bootstrap, 4)?;
        writeln!(output, "{:<33} {wilcoxon:>8.4}", "p, Wilcoxon")?;
    }
    Ok(writeln!(output)?)
}
