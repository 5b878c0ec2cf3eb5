//! Training the normalizer.
//!
//! The ranker must learn how far to trust the other parts on text that they have not seen. So the
//! text is cut into folds, and each fold's examples are ranked with parts built from the rest.

pub mod align;
mod channel;
mod examples;
mod habits;
mod material;
pub mod noise;
mod pressoir;
mod ranker;
mod words;

use crate::data::prepare::Prepared;
use crate::ngram::{self, Component};
use crate::recipe::{NgramShape, Recipe, Spelling};
use anyhow::Result;
use examples::Example;
use kreyon_shared::container::Credit;
use kreyon_shared::spelling::SpellingModel;
use kreyon_shared::text::without_accents;
use material::Material;
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;

/// A longer first name is seldom near any word, so it is not worth its place in the download.
const MAX_NAME_BYTES: usize = 7;
const LETTERS: NgramShape = NgramShape { order: 5, limit: Some(25_000) };

pub fn train(
    recipe: &Recipe,
    settings: &Spelling,
    shape: NgramShape,
    prepared: &Prepared,
    credits: Vec<Credit>,
) -> Result<SpellingModel> {
    let mut random = ChaCha8Rng::seed_from_u64(recipe.seed);
    let material = Material::read(recipe, settings, prepared)?;
    let examples = examples::make(&material, &settings.noise, &mut random);
    eprintln!("{} examples, of which {} are real", examples.len(), material.pairs.len());

    let fold_model = |fold| {
        eprintln!("fold {} of {}", fold + 1, settings.folds);
        unranked_model(&material, &examples, shape, Some(fold))
    };
    let fold_models: Vec<SpellingModel> = (0..settings.folds).map(fold_model).collect::<Result<_>>()?;
    let ranker = ranker::train(&fold_models, &examples, settings.epochs, &mut random);
    let model = SpellingModel { credits, ranker, ..unranked_model(&material, &examples, shape, None)? };
    eprintln!(
        "{} words, n-grams {:?}, {} rules, {} habits, {} ranker weights",
        model.vocabulary.size(),
        model.context.sizes(),
        model.channel.rules().len(),
        model.habits.typed.len(),
        model.ranker.weights.len()
    );
    Ok(model)
}

/// Every part but the ranker, from all the text outside the fold `held_out`.
fn unranked_model(
    material: &Material,
    examples: &[Example],
    shape: NgramShape,
    held_out: Option<usize>,
) -> Result<SpellingModel> {
    let examples: Vec<&Example> = examples.iter().filter(|example| Some(example.fold) != held_out).collect();
    let habits = habits::collect(material, &examples);
    let (vocabulary, components) = words::collect(material, &habits, held_out)?;
    let words = || (0..vocabulary.size() as u32).filter_map(|id| vocabulary.word(id));
    let spellings = words().map(|word| word.text.bytes().map(u32::from).collect()).collect();
    Ok(SpellingModel {
        credits: Vec::new(),
        context: ngram::estimate(&components, vocabulary.size(), shape),
        letters: ngram::estimate(&[Component { weight: 1.0, sequences: spellings }], 256, LETTERS),
        channel: channel::estimate(&examples),
        foreign: material.foreign_words.clone(),
        first_names: material
            .first_names
            .iter()
            .map(|name| without_accents(name))
            .filter(|name| name.len() <= MAX_NAME_BYTES)
            .collect(),
        ranker: Default::default(),
        habits,
        vocabulary,
    })
}
