//! Next-token prediction as a task of the training loop.

use super::Corpus;
use crate::run::Run;
use crate::training::{self, Parts, Schedule, Task, fingerprint};
use anyhow::{Result, ensure};
use burn::prelude::*;
use kreyon_shared::container::Stored;
use kreyon_shared::language::Predictor;
use kreyon_shared::language::batch::{self, Batch, Row};
use kreyon_shared::language::network::{Architecture, Network};
use kreyon_shared::weights::{Weights, floats};
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use std::collections::VecDeque;

struct NextToken<'a> {
    corpus: &'a Corpus,
    architecture: Architecture,
    schedule: Schedule,
    /// Every sentence, and how often an epoch has it.
    sentences: Vec<&'a [u32]>,
    weights: Vec<f64>,
    /// The endless sequence of rows, which a resumed run replays up to its step.
    random: ChaCha8Rng,
    upcoming: VecDeque<Row>,
    rows_taken: usize,
}

impl Corpus {
    pub fn train_network(
        &self,
        architecture: Architecture,
        schedule: Schedule,
        run: &Run,
        device: &Device,
        stop_at: Option<usize>,
    ) -> Result<()> {
        ensure!(
            !self.validation.is_empty(),
            "there is nothing to validate on: about one line in 50 is set aside, so give more text"
        );
        ensure!(schedule.label_smoothing == 0.0, "`label_smoothing` would falsify a language model's probabilities");
        let weighted =
            self.groups.iter().flat_map(|group| group.sequences.iter().map(|tokens| (&tokens[..], group.weight)));
        let (sentences, weights) = weighted.unzip();
        let random = ChaCha8Rng::seed_from_u64(self.seed);
        let mut task = NextToken {
            corpus: self,
            architecture,
            schedule,
            sentences,
            weights,
            random,
            upcoming: VecDeque::new(),
            rows_taken: 0,
        };
        training::train(&mut task, &schedule, self.seed, run, device, stop_at)
    }
}

impl NextToken<'_> {
    fn queue_epoch(&mut self) {
        let mut order = Vec::new();
        for (index, weight) in self.weights.iter().enumerate() {
            order.extend(std::iter::repeat_n(index, (weight + self.random.random::<f64>()) as usize));
        }
        order.shuffle(&mut self.random);
        let chosen: Vec<&[u32]> = order.iter().map(|&index| self.sentences[index]).collect();
        let mut rows = batch::pack(&chosen, self.architecture.context);
        rows.iter_mut().flatten().for_each(|window| window.sentence = order[window.sentence]);
        rows.shuffle(&mut self.random);
        self.upcoming.extend(rows);
    }

    fn rows(&mut self, step: usize) -> Vec<Row> {
        let mut rows = Vec::new();
        while self.rows_taken < (step + 1) * self.schedule.batch_rows {
            while self.upcoming.len() < self.schedule.batch_rows {
                self.queue_epoch();
            }
            rows = self.upcoming.drain(..self.schedule.batch_rows).collect();
            self.rows_taken += rows.len();
        }
        rows
    }
}

impl Task for NextToken<'_> {
    type Network = Network;
    type Part = Vec<Row>;

    fn fingerprint(&self) -> [u8; 32] {
        let Corpus { seed, validation, .. } = self.corpus;
        fingerprint((seed, self.architecture, self.schedule, &self.sentences, &self.weights, validation))
    }

    fn network(&self, device: &Device) -> Network {
        Network::new(&self.architecture, self.corpus.subwords.size(), self.schedule.dropout, device)
    }

    fn batch(&mut self, step: usize) -> Parts<Vec<Row>> {
        let rows = self.rows(step);
        Parts { tokens: rows.iter().flatten().map(|window| window.scored.len()).sum(), parts: vec![rows] }
    }

    fn loss(&self, network: &Network, rows: Vec<Row>, device: &Device) -> Tensor<1> {
        -network.log_probs(Batch::new(&self.sentences, &rows, self.architecture.context, device)).sum()
    }

    /// Bits per character.
    fn validate(&self, network: &Network, device: &Device) -> f64 {
        let (sentences, context) = (&self.corpus.validation, self.architecture.context);
        let mut rows = batch::pack(sentences, context);
        // A GPU tunes its kernels for each new shape, so the last batch is filled out.
        rows.resize(rows.len().next_multiple_of(self.schedule.batch_rows), Row::new());
        let log_prob =
            |rows| f64::from(floats(network.log_probs(Batch::new(sentences, rows, context, device)).sum())[0]);
        self.corpus.bits_per_char(rows.chunks(self.schedule.batch_rows).map(log_prob).sum())
    }

    fn model_file(&self, weights: Weights) -> Vec<u8> {
        self.corpus.model(Predictor::Neural(self.architecture, weights)).to_bytes()
    }
}
