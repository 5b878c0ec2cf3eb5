//! Beam search over a batch of sentences, in which every slot is written exactly once.

use super::network::{Cache, Dropout, Network};
use super::vocabulary::{Sign, Vocabulary};
use crate::kernels::log_sum_exp;
use crate::ngram::BOUNDARY;
use burn::tensor::ExecutionError;

/// A translation has at least this share of its source's tokens, and at most this multiple and a few more.
const SHORTEST: f32 = 0.35;
const LONGEST: usize = 3;
const SPARE_TOKENS: usize = 8;
/// A hypothesis this many nats behind the best never catches up.
const HOPELESS: f32 = 8.0;
/// A run of this many tokens is written no more often than the source repeats a token.
const RUN: usize = 4;

pub struct Request {
    /// The first is the tag of the direction, which also starts the translation.
    pub tokens: Vec<u32>,
    pub slots: usize,
    /// Without hints.
    pub length: usize,
}

#[derive(Clone)]
pub struct Hypothesis {
    /// Without the tag or the end.
    pub tokens: Vec<u32>,
    log_prob: f32,
    /// The search had to end it, or to add a slot that the network left out.
    pub is_forced: bool,
}

impl Hypothesis {
    pub fn mean_log_prob(&self) -> f32 {
        self.log_prob / (self.tokens.len() + 1) as f32
    }
}

pub struct Search<'a> {
    pub network: &'a Network,
    pub vocabulary: &'a Vocabulary,
    /// The tokens that may be written freely.
    pub is_free: &'a [bool],
    pub beam: usize,
}

/// One sentence's share of the search.
struct Beam<'a> {
    request: &'a Request,
    slots: Vec<u32>,
    repeats: usize,
    /// Each with its row in the last step.
    open: Vec<(u32, Hypothesis)>,
    ended: Vec<Hypothesis>,
}

impl Search<'_> {
    /// Each request's hypotheses, best first. There is at least one.
    pub async fn run(&self, requests: &[&Request]) -> Result<Vec<Vec<Hypothesis>>, ExecutionError> {
        let sources = self.network.pack(&requests.iter().map(|request| &request.tokens).collect::<Vec<_>>());
        let memory = self.network.encode(&sources, &mut Dropout::default());
        let mut beams: Vec<Beam> = requests.iter().map(|request| self.start(request)).collect();
        let mut cache = Cache::default();
        loop {
            let (mut parents, mut tokens, mut spans) = (Vec::new(), Vec::new(), Vec::new());
            for (beam, span) in beams.iter().zip(&sources.spans) {
                for (parent, hypothesis) in &beam.open {
                    parents.push(*parent);
                    tokens.push(*hypothesis.tokens.last().unwrap_or(&beam.request.tokens[0]));
                    spans.push(span.clone());
                }
            }
            if tokens.is_empty() {
                return Ok(beams.into_iter().map(Beam::ranked).collect());
            }
            let logits = self.network.step(&memory, &mut cache, &parents, &tokens, spans.into_iter());
            let logits = logits.into_data_async().await?;
            let logits: &[f32] = logits.as_slice().expect("the network computes in 32-bit floats");
            let mut rows = (0..).zip(logits.chunks_exact(self.is_free.len()));
            beams.iter_mut().for_each(|beam| self.advance(beam, &mut rows));
        }
    }

    fn start<'a>(&self, request: &'a Request) -> Beam<'a> {
        let mut sorted = request.tokens.clone();
        sorted.retain(|&token| self.vocabulary.sign(token).is_none());
        sorted.sort_unstable();
        Beam {
            request,
            slots: (0..request.slots).map(|slot| self.vocabulary.token(Sign::Slot(slot))).collect(),
            repeats: sorted.chunk_by(u32::eq).map(<[u32]>::len).max().unwrap_or(1),
            open: vec![(0, Hypothesis { tokens: Vec::new(), log_prob: 0.0, is_forced: false })],
            ended: Vec::new(),
        }
    }

    fn advance<'a>(&self, beam: &mut Beam, rows: &mut impl Iterator<Item = (u32, &'a [f32])>) {
        let open = std::mem::take(&mut beam.open);
        let width = self.beam - beam.ended.len();
        // The best so far, in order: log probability, hypothesis, row and token.
        let mut best: Vec<(f32, &Hypothesis, u32, u32)> = Vec::new();
        for ((_, hypothesis), (row, logits)) in open.iter().zip(rows) {
            let base = hypothesis.log_prob - log_sum_exp(logits);
            let mut floor = f32::NEG_INFINITY;
            for (token, logit) in (0..).zip(logits) {
                if base + logit > floor && self.allows(beam, &hypothesis.tokens, token) {
                    let at = best.partition_point(|other| other.0 >= base + logit);
                    best.insert(at, (base + logit, hypothesis, row, token));
                    best.truncate(width);
                    floor = best.get(width - 1).map_or(floor, |last| last.0);
                }
            }
        }
        for &(log_prob, parent, row, token) in best.iter().filter(|found| found.0 > best[0].0 - HOPELESS) {
            let mut hypothesis = Hypothesis { log_prob, ..parent.clone() };
            hypothesis.tokens.extend((token != BOUNDARY).then_some(token));
            let is_too_long = hypothesis.tokens.len() >= LONGEST * beam.request.length + SPARE_TOKENS;
            if token == BOUNDARY || is_too_long {
                beam.ended.push(Hypothesis { is_forced: is_too_long, ..hypothesis });
            } else {
                beam.open.push((row, hypothesis));
            }
        }
    }

    fn allows(&self, beam: &Beam, written: &[u32], token: u32) -> bool {
        if token == BOUNDARY {
            return written.len() as f32 >= SHORTEST * beam.request.length as f32;
        }
        if !self.is_free[token as usize] {
            return beam.slots.contains(&token) && !written.contains(&token);
        }
        let last = &written[written.len().saturating_sub(RUN - 1)..];
        written.windows(RUN).filter(|run| run[RUN - 1] == token && run.starts_with(last)).count() < beam.repeats
    }
}

impl Beam<'_> {
    fn ranked(mut self) -> Vec<Hypothesis> {
        // Weights that overflow leave no hypothesis.
        if self.ended.is_empty() {
            self.ended.push(Hypothesis { tokens: Vec::new(), log_prob: f32::MIN, is_forced: true });
        }
        for hypothesis in &mut self.ended {
            let missing: Vec<u32> =
                self.slots.iter().copied().filter(|slot| !hypothesis.tokens.contains(slot)).collect();
            hypothesis.is_forced |= !missing.is_empty();
            hypothesis.tokens.extend(missing);
        }
        self.ended.sort_by(|a, b| a.is_forced.cmp(&b.is_forced).then(b.mean_log_prob().total_cmp(&a.mean_log_prob())));
        self.ended
    }
}
