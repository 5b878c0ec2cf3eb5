//! Translation as a task of the training loop.

use super::corpus::{Bitext, Corpus};
use super::example::{Example, noisy};
use super::glossaries;
use crate::recipe::Origin;
use crate::run::Run;
use crate::training::{self, Parts, Schedule, Task, fingerprint};
use crate::{files, language};
use anyhow::{Result, ensure};
use burn::prelude::*;
use kreyon_shared::container::{Credit, Stored};
use kreyon_shared::kernels::{CrossEntropy, Kernel, is_cpu};
use kreyon_shared::ngram::BOUNDARY;
use kreyon_shared::translation::network::{Architecture, Dropout, Network};
use kreyon_shared::translation::parts::{Kind, parts};
use kreyon_shared::translation::vocabulary::{SLOTS, Vocabulary, spelled};
use kreyon_shared::translation::{Direction, TranslationModel};
use kreyon_shared::weights::{Weights, floats};
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

/// Rows in one part of a batch. It is fixed, so that results do not depend on the number of cores.
const CPU_PART_ROWS: usize = 48;
const GPU_PART_ROWS: usize = 512;
/// Subwords are learned from this many rows of an epoch.
const SUBWORD_ROWS: usize = 300_000;

pub struct Translating {
    corpus: Corpus,
    schedule: Schedule,
    credits: Vec<Credit>,
    vocabulary: Vocabulary,
    directions: Vec<Direction>,
    architecture: Architecture,
    inherited: Option<Weights>,
    validation: Vec<Example>,
    part_rows: usize,
    /// The endless sequence of rows, which a resumed run replays up to its step.
    random: ChaCha8Rng,
    upcoming: Vec<(usize, usize)>,
    rows_taken: usize,
}

impl Translating {
    pub fn new(
        mut corpus: Corpus,
        origin: Origin,
        schedule: Schedule,
        mut credits: Vec<Credit>,
        run: &Run,
    ) -> Result<Self> {
        let random = ChaCha8Rng::seed_from_u64(corpus.seed);
        let mut earlier = Vec::new();
        let (vocabulary, architecture, inherited) = match origin {
            Origin::New(subwords, architecture) => {
                // A run that began with subwords of its targets alone goes on with them.
                let of_targets = |stored| {
                    Some(learn_vocabulary(&corpus, subwords.size, false))
                        .filter(|vocabulary| identity(&corpus, architecture, schedule, vocabulary, &None) == stored)
                };
                let kept = training::stored_fingerprint(run)?.and_then(of_targets);
                (kept.unwrap_or_else(|| learn_vocabulary(&corpus, subwords.size, true)), architecture, None)
            }
            Origin::Parent(path) => {
                let parent: TranslationModel = files::load(&path)?;
                corpus.put_first(parent.directions.iter().map(|direction| [&direction.from, &direction.to]))?;
                credits.splice(..0, parent.credits);
                earlier = parent.directions;
                (parent.vocabulary, parent.architecture, Some(parent.weights))
            }
        };
        let directions = glossaries::directions(&corpus, &earlier);
        credits.append(&mut corpus.credits);
        let mut named = FxHashSet::default();
        credits.retain(|credit| named.insert(credit.source.clone()));
        let mut task = Self {
            corpus,
            schedule,
            credits,
            vocabulary,
            directions,
            architecture,
            inherited,
            validation: Vec::new(),
            part_rows: CPU_PART_ROWS,
            random,
            upcoming: Vec::new(),
            rows_taken: 0,
        };
        let rows = task.corpus.validation.iter().flat_map(|bitext| (0..bitext.len()).map(move |row| (bitext, row)));
        task.validation = rows.filter_map(|(bitext, row)| task.example(bitext.pair(row), bitext, 0)).collect();
        task.validation.sort_by_key(Example::cost);
        ensure!(
            !task.validation.is_empty(),
            "there is nothing to validate on: about one line in 50 is set aside, so give more text"
        );
        Ok(task)
    }

    pub fn train(mut self, run: &Run, device: &Device, stop_at: Option<usize>) -> Result<()> {
        let (schedule, seed) = (self.schedule, self.corpus.seed);
        self.part_rows = if is_cpu(device) { CPU_PART_ROWS } else { GPU_PART_ROWS };
        training::train(&mut self, &schedule, seed, run, device, stop_at)
    }

    fn example(&self, pair: [&str; 2], bitext: &Bitext, first_slot: usize) -> Option<Example> {
        Example::new(pair, bitext, &self.vocabulary, &self.directions[bitext.direction].glossary, first_slot)
    }

    fn rows(&mut self, step: usize) -> Vec<(usize, usize)> {
        let mut rows = Vec::new();
        while self.rows_taken < (step + 1) * self.schedule.batch_rows {
            while self.upcoming.len() < self.schedule.batch_rows {
                self.upcoming.splice(..0, self.corpus.epoch(&mut self.random));
            }
            rows = self.upcoming.split_off(self.upcoming.len() - self.schedule.batch_rows);
            self.rows_taken += rows.len();
        }
        rows
    }
}

/// From the targets and, `with_sources`, from the sources in a language that is never a target.
fn learn_vocabulary(corpus: &Corpus, size: usize, with_sources: bool) -> Vocabulary {
    let mut rows = corpus.epoch(&mut ChaCha8Rng::seed_from_u64(corpus.seed));
    rows.truncate(SUBWORD_ROWS);
    let languages = |bitext: usize| &corpus.directions[corpus.training[bitext].direction].0;
    let targeted: FxHashSet<&String> = rows.iter().map(|&(bitext, _)| &languages(bitext)[1]).collect();
    let texts = rows.iter().flat_map(|&(bitext, row)| {
        let [source, target] = corpus.training[bitext].pair(row);
        [target].into_iter().chain((with_sources && !targeted.contains(&languages(bitext)[0])).then_some(source))
    });
    let written = |text: &str| -> String {
        let written = parts(text).into_iter().filter(|part| matches!(part.kind, Kind::Word | Kind::Mark));
        written.map(|part| spelled(text, &part).1).collect()
    };
    Vocabulary(language::subwords::learn(
        &[(1.0, texts.collect::<Vec<_>>().into_par_iter().map(written).collect())],
        size,
    ))
}

fn identity(
    corpus: &Corpus,
    architecture: Architecture,
    schedule: Schedule,
    vocabulary: &Vocabulary,
    inherited: &Option<Weights>,
) -> [u8; 32] {
    let texts: Vec<_> =
        corpus.training.iter().chain(&corpus.validation).map(|bitext| fingerprint(bitext.contents())).collect();
    fingerprint((corpus.seed, architecture, schedule, vocabulary, inherited, texts))
}

/// In nats, summed.
fn loss(network: &Network, examples: &[Example], smoothing: f64, mut dropout: Dropout) -> Tensor<1> {
    let sources = network.pack(&examples.iter().map(|example| &example.source).collect::<Vec<_>>());
    let inputs = network.pack(&examples.iter().map(|example| &example.target).collect::<Vec<_>>());
    let mut targets = inputs.tokens.clone();
    targets.rotate_left(1);
    inputs.spans.iter().for_each(|span| targets[span.end - 1] = BOUNDARY);
    let logits = network.logits(&sources, &inputs, &mut dropout);
    let mask = Tensor::<1>::from_floats(&inputs.mask()[..], &logits.device());
    (CrossEntropy { targets, smoothing: smoothing as f32 }.apply([logits]) * mask.unsqueeze_dim(1)).sum()
}

fn target_tokens(examples: &[Example]) -> usize {
    examples.iter().map(|example| example.target.len()).sum()
}

impl Task for Translating {
    type Network = Network;
    type Part = (Vec<Example>, Dropout);

    fn fingerprint(&self) -> [u8; 32] {
        identity(&self.corpus, self.architecture, self.schedule, &self.vocabulary, &self.inherited)
    }

    fn network(&self, device: &Device) -> Network {
        Network::new(&self.architecture, self.vocabulary.size(), device)
    }

    fn inherited(&self) -> Option<Weights> {
        self.inherited.clone()
    }

    fn batch(&mut self, step: usize) -> Parts<Self::Part> {
        let (rows, seed) = (self.rows(step), self.corpus.seed);
        let stream = |index: usize| {
            let mut random = ChaCha8Rng::seed_from_u64(seed);
            random.set_stream((step as u64 + 1) << 32 | index as u64);
            random
        };
        let example = |(index, &(bitext, row)): (usize, &(usize, usize))| {
            let (bitext, mut random) = (&self.corpus.training[bitext], stream(index));
            let [source, target] = bitext.pair(row);
            // Translation counts slots from the first, so that case is the commonest.
            let first_slot = random.random_range(0..2 * SLOTS).saturating_sub(SLOTS);
            self.example([&noisy(source, &mut random), target], bitext, first_slot)
        };
        let mut examples: Vec<Example> = rows.par_iter().enumerate().filter_map(example).collect();
        let tokens = target_tokens(&examples);

        // Parts take about as long as each other, and each has sentences of about one length.
        examples.sort_by_key(Example::cost);
        let count = rows.len().div_ceil(self.part_rows);
        let dropout = |part| Dropout { rate: self.schedule.dropout as f32, seed: stream(rows.len() + part).random() };
        let mut parts: Vec<Self::Part> = (0..count).map(|part| (Vec::new(), dropout(part))).collect();
        let (mut spent, total) = (0, examples.iter().map(Example::cost).sum::<usize>());
        for example in examples {
            let part = spent * count / total;
            spent += example.cost();
            parts[part].0.push(example);
        }
        parts.retain(|part| !part.0.is_empty());
        Parts { parts, tokens }
    }

    fn loss(&self, network: &Network, (examples, dropout): Self::Part, _: &Device) -> Tensor<1> {
        loss(network, &examples, self.schedule.label_smoothing, dropout)
    }

    /// Nats per token.
    fn validate(&self, network: &Network, _: &Device) -> f64 {
        let part = |examples| f64::from(floats(loss(network, examples, 0.0, Dropout::default()))[0]);
        self.validation.chunks(self.part_rows).map(part).sum::<f64>() / target_tokens(&self.validation) as f64
    }

    fn model_file(&self, weights: Weights) -> Vec<u8> {
        let (credits, vocabulary, directions) =
            (self.credits.clone(), self.vocabulary.clone(), self.directions.clone());
        TranslationModel { credits, vocabulary, directions, architecture: self.architecture, weights }.to_bytes()
    }
}
