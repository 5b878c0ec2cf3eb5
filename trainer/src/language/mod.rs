//! Training a subword language model, neural or n-gram.

pub mod subwords;
mod task;

use crate::data::prepare::{Prepared, Split};
use crate::ngram::{self, Component};
use crate::recipe::{self, NgramShape, Recipe};
use anyhow::Result;
use kreyon_shared::container::Credit;
use kreyon_shared::language::{LanguageModel, Predictor};
use kreyon_shared::subwords::{Subwords, length, spelled};
use kreyon_shared::text;
use rayon::prelude::*;

/// A recipe's text as sentences of subword tokens.
pub struct Corpus {
    language: String,
    seed: u64,
    credits: Vec<Credit>,
    subwords: Subwords,
    groups: Vec<Component>,
    validation: Vec<Vec<u32>>,
    validation_chars: usize,
}

/// Each sentence as the scorer will spell it.
fn spelled_sentences(lines: Vec<String>) -> Vec<String> {
    let of_line = |line: &String| -> Vec<String> {
        text::sentences(line)
            .into_iter()
            .map(|words| words.into_iter().map(|word| spelled(&line[word])).collect())
            .collect()
    };
    lines.par_iter().flat_map_iter(of_line).collect()
}

fn chars(line: &str) -> usize {
    text::words(line).into_iter().map(|word| length(&spelled(&line[word]))).sum()
}

impl Corpus {
    pub fn read(
        recipe: &Recipe,
        prepared: &Prepared,
        settings: recipe::Subwords,
        credits: Vec<Credit>,
    ) -> Result<Self> {
        let (mut texts, mut dev_lines) = (Vec::new(), Vec::new());
        for group in &recipe.data {
            texts.push((group.weight, spelled_sentences(recipe.lines(group, prepared, Split::Train)?)));
            if group.validate {
                dev_lines.extend(recipe.lines(group, prepared, Split::Dev)?);
            }
        }
        let subwords = subwords::learn(&texts, settings.size);
        let encode = |sentences: &[String]| -> Vec<Vec<u32>> {
            let tokens = |sentence: &String| {
                let mut tokens = Vec::new();
                subwords.encode(sentence, &mut tokens);
                tokens
            };
            sentences.par_iter().map(tokens).collect()
        };
        let groups: Vec<_> =
            texts.iter().map(|(weight, text)| Component { weight: *weight, sequences: encode(text) }).collect();
        let sizes: Vec<usize> = groups.iter().map(|group| group.sequences.iter().map(Vec::len).sum()).collect();
        eprintln!("{} subwords; tokens in each group: {sizes:?}", subwords.size());
        Ok(Self {
            language: recipe.language.clone(),
            seed: recipe.seed,
            validation_chars: dev_lines.iter().map(|line| chars(line)).sum(),
            validation: encode(&spelled_sentences(dev_lines)),
            credits,
            groups,
            subwords,
        })
    }

    pub fn estimate_ngram(&self, shape: NgramShape) -> LanguageModel {
        let ngram = ngram::estimate(&self.groups, self.subwords.size(), shape);
        let log_prob =
            self.validation.iter().flat_map(|tokens| ngram.log_probs(tokens.iter().copied())).map(f64::from).sum();
        eprintln!("n-grams of each order: {:?}; validation {:.4}", ngram.sizes(), self.bits_per_char(log_prob));
        self.model(Predictor::Ngram(ngram))
    }

    fn bits_per_char(&self, validation_log_prob: f64) -> f64 {
        -validation_log_prob / std::f64::consts::LN_2 / self.validation_chars as f64
    }

    fn model(&self, predictor: Predictor) -> LanguageModel {
        LanguageModel {
            language: self.language.clone(),
            credits: self.credits.clone(),
            subwords: self.subwords.clone(),
            predictor,
        }
    }
}
