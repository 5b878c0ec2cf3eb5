use super::documents::{Documents, Opened};
use super::output::Output;
use super::{SPELLING_MODEL, TRANSLATION_MODEL, load_model, write_json};
use anyhow::{Context, Result};
use kreyon::data::line::HAITIAN;
use kreyon::device::DeviceName;
use kreyon::recipe::iso_639_3;
use kreyon::translation::translate_lines;
use kreyon::workers::Workers;
use kreyon_shared::spelling::{Normalizer, SpellingModel};
use kreyon_shared::text;
use kreyon_shared::translation::{BEAM, Sentence, Translator, assemble};
use serde_json::{Value, json};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Translate {
    /// The input's language: hat, eng or fra
    #[arg(long, value_name = "CODE", value_parser = iso_639_3)]
    from: String,
    /// The language to write
    #[arg(long, value_name = "CODE", value_parser = iso_639_3)]
    to: String,
    #[command(flatten)]
    documents: Documents,
    /// Write an object a line: `text`, `source` and `sentences`
    #[arg(long, conflicts_with = "columns")]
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
        if let Some(normalizer) = &mut normalizer {
            normalizer.preferences = self.documents.preferences()?;
        }
        let workers = Workers::new(&device)?;
        let translate = |texts: &[&str]| translate_lines(&translator, &workers, texts, direction, self.beam.into());
        let (mut all, mut doubtful) = (0, 0);
        let mut count = |sentences: &[Sentence]| {
            all += sentences.len();
            doubtful += sentences.iter().filter(|sentence| sentence.is_doubtful).count();
        };
        self.documents.each(|path, output| {
            normalizer.iter_mut().for_each(Normalizer::start_text);
            match self.documents.open(path, self.json)? {
                Opened::Lines(mut reader) => {
                    while let Some(mut batch) = reader.next_batch()? {
                        if let Some(normalizer) = &mut normalizer {
                            batch = normalizer.correct_more(&batch).apply(&batch);
                        }
                        let lines: Vec<&str> = text::lines(&batch).collect();
                        let found = translate(&lines)?;
                        found.iter().for_each(|sentences| count(sentences));
                        self.write_lines(&batch, lines.into_iter().zip(found), output)?;
                    }
                }
                Opened::Whole(mut document) => {
                    if let Some(normalizer) = &mut normalizer {
                        document.correct(&normalizer.correct_each(&document.passages()));
                    }
                    let texts = document.texts_to_translate();
                    count(&document.translate(translate(&texts.iter().map(String::as_str).collect::<Vec<_>>())?));
                    output.write_all(&document.write()?)?;
                }
            }
            Ok(())
        })?;
        if doubtful > 0 && !self.json {
            eprintln!("{doubtful} of {all} sentences are doubtful; for plain text, --json shows which");
        }
        Ok(())
    }

    fn write_lines<'a>(
        &self,
        batch: &str,
        mut lines: impl Iterator<Item = (&'a str, Vec<Sentence>)>,
        output: &mut Output,
    ) -> Result<()> {
        if self.json {
            lines.try_for_each(|(line, sentences)| write_json(output, &line_json(line, &sentences)))?;
        } else {
            let changes = lines.map(|(line, sentences)| (text::span_of(batch, line), assemble(line, &sentences)));
            output.write_all(text::replaced(batch, changes).as_bytes())?;
        }
        Ok(output.flush()?)
    }
}

fn line_json(line: &str, sentences: &[Sentence]) -> Value {
    let sentence = |Sentence { span, text, confidence, is_doubtful }: &Sentence| {
        let confidence = (f64::from(*confidence) * 1000.0).round() / 1000.0;
        json!({ "start": span.start, "end": span.end, "text": text, "confidence": confidence, "doubtful": is_doubtful })
    };
    json!({ "text": assemble(line, sentences), "source": line, "sentences": sentences.iter().map(sentence).collect::<Value>() })
}
