//! Writes a translation recipe's first weights and its batches as JSON, so that a peer can train on the same.

use anyhow::{Context, Result, bail};
use burn::prelude::Device;
use kreyon::data::prepare::Prepared;
use kreyon::recipe::{Job, Recipe};
use kreyon::run::Run;
use kreyon::training::{Task, first_weights};
use kreyon::translation::{BackTranslation, Corpus, Translating};
use std::io::BufWriter;

fn main() -> Result<()> {
    let recipe = Recipe::read(std::env::args().nth(1).context("give a recipe")?.as_ref())?;
    let Job::Translation(origin, schedule) = recipe.job()? else { bail!("the recipe is not a translator's") };
    let (run, device) = (Run("runs/training-inputs".into()), Device::flex());
    let corpus = Corpus::read(&recipe, &Prepared("data/prepared".into()), BackTranslation::new(&run, &device))?;
    let mut task = Translating::new(corpus, origin, schedule, Vec::new(), &run)?;
    let batch = |step| task.batch(step).parts.into_iter().map(|(examples, _)| examples).collect::<Vec<_>>();
    let batches: Vec<_> = (0..schedule.steps).map(batch).collect();
    Ok(serde_json::to_writer(BufWriter::new(std::io::stdout()), &(first_weights(&task, recipe.seed), batches))?)
}
