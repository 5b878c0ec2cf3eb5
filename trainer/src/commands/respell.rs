use super::output::write_each;
use super::{Input, load_model};
use anyhow::Result;
use kreyon::respell::{RespellingModel, Stages};
use rayon::prelude::*;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Respell {
    #[command(flatten)]
    input: Input,
    /// Keep the French word order
    #[arg(long)]
    no_syntax: bool,
    /// Keep the French words, as lemmas among Haitian markers
    #[arg(long, conflicts_with = "no_syntax")]
    no_orthography: bool,
    /// Spell every word by its sound, as the paper does, without the lexicon or the n-gram model
    #[arg(long)]
    rules_only: bool,
    /// A respelling model to use in place of the shipped one
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
}

impl Respell {
    pub fn run(self) -> Result<()> {
        let model: RespellingModel = load_model(self.model.as_deref(), RespellingModel::SHIPPED)?;
        let stages =
            Stages { syntax: !self.no_syntax, orthography: !self.no_orthography, word_choice: !self.rules_only };
        write_each(&self.input.files, &mut std::io::stdout().lock(), |path, output| {
            let mut reader = self.input.open(path)?;
            while let Some(batch) = reader.next_batch()? {
                let lines = batch.par_split_inclusive(['\n', '\r']).map(|line| model.respell(line, stages));
                output.write_all(lines.collect::<String>().as_bytes())?;
                output.flush()?;
            }
            Ok(())
        })
    }
}
