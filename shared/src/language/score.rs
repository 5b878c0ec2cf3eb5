//! How surprising a text, its sentences and its words are to a language model.

use super::batch::{self, Batch};
use super::{LanguageModel, Predictor, network::Network};
use crate::container::LoadError;
use crate::ngram::Ngram;
use crate::subwords;
use crate::text::{self, Span};
use burn::prelude::*;
use burn::tensor::ExecutionError;
use serde::{Deserialize, Serialize};
use std::f64::consts::LN_2;

/// Positions per forward pass, which bounds memory.
const BATCH_POSITIONS: usize = 1024;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Surprise {
    pub bits: f64,
    pub words: usize,
    /// Canonical characters, with one for each space between words and each sentence end.
    pub chars: usize,
}

impl Surprise {
    /// Per word; `None` for a text without words.
    pub fn perplexity(&self) -> Option<f64> {
        (self.words > 0).then(|| (self.bits / self.words as f64).exp2().min(f64::MAX))
    }

    /// A perplexity as people read it; gibberish can reach hundreds of digits.
    pub fn show_perplexity(perplexity: f64) -> String {
        if perplexity < 1e9 { format!("{perplexity:.1}") } else { format!("{perplexity:.2e}") }
    }

    pub fn bits_per_char(&self) -> Option<f64> {
        (self.chars > 0).then(|| self.bits / self.chars as f64)
    }
}

impl std::iter::Sum for Surprise {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |sum, part| Self {
            bits: sum.bits + part.bits,
            words: sum.words + part.words,
            chars: sum.chars + part.chars,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WordScore {
    pub span: Span,
    /// A sentence's last word also pays for ending it.
    pub surprise: Surprise,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SentenceScore {
    pub words: Vec<WordScore>,
}

impl SentenceScore {
    pub fn span(&self) -> Span {
        let start = self.words.first().map_or(0, |word| word.span.start);
        start..self.words.last().map_or(start, |word| word.span.end)
    }

    pub fn surprise(&self) -> Surprise {
        self.words.iter().map(|word| word.surprise).sum()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub sentences: Vec<SentenceScore>,
}

impl Score {
    pub fn surprise(&self) -> Surprise {
        self.sentences.iter().map(SentenceScore::surprise).sum()
    }
}

/// A language model that is ready to run on one device.
pub struct Scorer {
    subwords: subwords::Subwords,
    engine: Engine,
}

enum Engine {
    Ngram(Ngram),
    Neural { network: Box<Network>, context: usize, device: Device },
}

impl Scorer {
    pub fn new(model: LanguageModel, device: &Device) -> Result<Self, LoadError> {
        let engine = match model.predictor {
            Predictor::Ngram(ngram) => Engine::Ngram(ngram),
            Predictor::Neural(architecture, weights) => {
                let network = Network::new(&architecture, model.subwords.size(), 0.0, device);
                let network = Box::new(weights.load_into(network, device)?);
                Engine::Neural { network, context: architecture.context, device: device.clone() }
            }
        };
        Ok(Self { subwords: model.subwords, engine })
    }

    /// Scores each sentence on its own. Texts that come together share batches.
    /// It is asynchronous because a browser can only read a GPU's results that way.
    pub async fn score(&self, texts: &[&str]) -> Result<Vec<Score>, ExecutionError> {
        let mut sentences = Vec::new();
        let mut word_ends = Vec::new();
        let mut scores = Vec::new();
        for text in texts {
            let mut score = Score::default();
            for spans in text::sentences(text) {
                let (mut tokens, mut ends, mut words) = (Vec::new(), Vec::new(), Vec::new());
                for span in spans {
                    let spelled = subwords::spelled(&text[span.clone()]);
                    self.subwords.encode(&spelled, &mut tokens);
                    ends.push(tokens.len());
                    let surprise = Surprise { bits: 0.0, words: 1, chars: subwords::length(&spelled) };
                    words.push(WordScore { span, surprise });
                }
                *ends.last_mut().expect("a sentence has a word") += 1;
                sentences.push(tokens);
                word_ends.push(ends);
                score.sentences.push(SentenceScore { words });
            }
            scores.push(score);
        }

        let log_probs = self.log_probs(&sentences).await?;
        let scored = scores.iter_mut().flat_map(|score| &mut score.sentences);
        for ((sentence, ends), log_probs) in scored.zip(word_ends).zip(log_probs) {
            let mut start = 0;
            for (word, end) in sentence.words.iter_mut().zip(ends) {
                word.surprise.bits = -log_probs[start..end].iter().copied().map(f64::from).sum::<f64>() / LN_2;
                start = end;
            }
        }
        Ok(scores)
    }

    async fn log_probs(&self, sentences: &[Vec<u32>]) -> Result<Vec<Vec<f32>>, ExecutionError> {
        let (network, context, device) = match &self.engine {
            Engine::Neural { network, context, device } => (network, *context, device),
            Engine::Ngram(ngram) => {
                return Ok(sentences.iter().map(|tokens| ngram.log_probs(tokens.iter().copied()).collect()).collect());
            }
        };
        let mut log_probs: Vec<Vec<f32>> = sentences.iter().map(|tokens| vec![0.0; tokens.len() + 1]).collect();
        for rows in batch::pack(sentences, context).chunks(BATCH_POSITIONS.div_ceil(context)) {
            let length = batch::longest(rows);
            let found = network.log_probs(Batch::new(sentences, rows, length, device));
            let found: Vec<f32> = found.into_data_async().await?.iter().collect();
            for (first, window) in batch::placed(rows, length) {
                log_probs[window.sentence][window.scored.clone()]
                    .copy_from_slice(&found[first..][..window.scored.len()]);
            }
        }
        Ok(log_probs)
    }
}
