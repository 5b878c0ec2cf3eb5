use super::{Input, SPELLING_MODEL, TRANSLATION_MODEL, load_model, write_json};
use anyhow::{Context, Result};
use kreyon::data::line::HAITIAN;
use kreyon::device::DeviceName;
use kreyon::recipe::iso_639_3;
use kreyon::workers::Workers;
use kreyon_shared::spelling::{Normalizer, SpellingModel};
use kreyon_shared::text;
use kreyon_shared::translation::{BEAM, Sentence, Translator, assemble};
use serde_json::{Value, json};
use std::io::{BufWriter, Write};
use std::path::PathBuf;

/// The lines that one core takes at a time.
const JOB_LINES: usize = 48;

#[derive(clap::Args)]
pub struct Translate {
    /// The input's language: hat, eng or fra
    #[arg(long, value_name = "CODE", value_parser = iso_639_3)]
    from: String,
    /// The language to write
    #[arg(long, value_name = "CODE", value_parser = iso_639_3)]
    to: String,
    #[command(flatten)]
    input: Input,
    /// Write an object a line: `text`, `source` and `sentences`
    #[arg(long)]
    json: bool,
    /// How many translations the search keeps; 1 is greedy
    #[arg(long, default_value_t = BEAM, value_parser = clap::value_parser!(u8).range(1..=32))]
    beam: u8,
    /// Translate Haitian as it is typed, without correcting its spelling first
    #[arg(long)]
    no_normalize: bool,
    /// A translation model to use in place of the shipped one
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    device: DeviceName,
}

impl Translate {
    pub fn run(self) -> Result<()> {
        let device = self.device.open()?;
        let model = load_model(self.model.as_deref(), TRANSLATION_MODEL)?;
        let translator = Translator::new(model, &device).context("cannot load the model")?;
        let direction = translator.direction(&self.from, &self.to)?;
        let normalizes = self.from == HAITIAN && !self.no_normalize;
        let spelling: Option<SpellingModel> = normalizes.then(|| load_model(None, SPELLING_MODEL)).transpose()?;
        let mut normalizer = spelling.as_ref().map(Normalizer::new);
        let workers = Workers::new(&device)?;
        let mut output = BufWriter::new(std::io::stdout().lock());
        let (mut all, mut doubtful) = (0, 0);
        self.input.each_batch(|typed| {
            let batch =
                normalizer.as_mut().map_or(typed.to_owned(), |normalizer| normalizer.correct_more(typed).apply(typed));
            let lines: Vec<&str> = text::lines(&batch).collect();
            let translate = |lines| pollster::block_on(translator.translate(lines, direction, self.beam.into()));
            let found = workers.map(lines.chunks(JOB_LINES).collect(), translate);
            let mut end = 0;
            for (line, sentences) in lines.iter().zip(found.into_iter().collect::<Result<Vec<_>, _>>()?.concat()) {
                all += sentences.len();
                doubtful += sentences.iter().filter(|sentence| sentence.is_doubtful).count();
                let span = text::span_of(&batch, line);
                if self.json {
                    write_json(&mut output, &line_json(line, &sentences))?;
                } else {
                    write!(output, "{}{}", &batch[end..span.start], assemble(line, &sentences))?;
                }
                end = span.end;
            }
            write!(output, "{}", if self.json { "" } else { &batch[end..] })?;
            Ok(output.flush()?)
        })?;
        if doubtful > 0 && !self.json {
            eprintln!("{doubtful} of {all} sentences are doubtful; --json shows which");
        }
        Ok(())
    }
}

fn line_json(line: &str, sentences: &[Sentence]) -> Value {
    let sentence = |Sentence { span, text, confidence, is_doubtful }: &Sentence| {
        let confidence = (f64::from(*confidence) * 1000.0).round() / 1000.0;
        json!({ "start": span.start, "end": span.end, "text": text, "confidence": confidence, "doubtful": is_doubtful })
    };
    json!({ "text": assemble(line, sentences), "source": line, "sentences": sentences.iter().map(sentence).collect::<Value>() })
}
