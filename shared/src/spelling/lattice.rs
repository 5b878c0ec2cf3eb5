//! All the readings of a passage at once, and the probability of each choice in context.

use super::candidates::{Candidate, Options, Proposer};
use super::features;
use super::habits::MAX_PHRASE_WORDS;
use super::ranker::Feature;
use super::token::{Class, Gap, Shape, Token};
use super::vocabulary::PAUSE;
use crate::ngram::{BOUNDARY, Ngram, State};
use std::ops::Range;
use std::rc::Rc;

/// The ranker's weight for this is the n-gram model's.
pub const CONTEXT: Feature = Feature::new("context", &[]);
/// Paths this many nats behind the best one are dropped.
const BEAM: f32 = 9.0;
/// A passage ends with the first sentence that brings it to this many words, or at the limit.
const PASSAGE_WORDS: usize = 40;
const MAX_PASSAGE_WORDS: usize = 400;

/// Cuts a line's tokens into stretches that each have one style and one lattice.
pub fn passages(mut tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    std::iter::from_fn(move || {
        let limit = tokens.len().min(MAX_PASSAGE_WORDS);
        let end = (PASSAGE_WORDS..limit).find(|&at| tokens[at].gap_before == Gap::Stop).unwrap_or(limit);
        tokens.split_off(..end).filter(|passage| !passage.is_empty())
    })
}

/// Reading some tokens as one candidate.
pub struct Choice {
    pub tokens: Range<usize>,
    pub candidate: Rc<Candidate>,
}

pub struct Lattice<'a> {
    pub tokens: &'a [Token],
    options: Vec<Rc<Options>>,
    /// In the order of their first tokens.
    pub choices: Vec<Choice>,
}

pub struct Posterior {
    /// Of each choice.
    pub probabilities: Vec<f32>,
    /// The expected n-gram log probability of the passage.
    pub context: f32,
}

struct Node {
    state: State,
    forward: f32,
    backward: f32,
}

struct Edge {
    from: usize,
    to: usize,
    choice: usize,
    log_prob: f32,
    score: f32,
}

impl<'a> Lattice<'a> {
    pub fn new(tokens: &'a [Token], proposer: &mut Proposer) -> Self {
        let options: Vec<_> = tokens.iter().map(|token| proposer.options(token)).collect();
        let mut choices = Vec::new();
        let mut accepted = vec![false; tokens.len()];
        for at in 0..tokens.len() {
            let choice = |end| move |candidate| Choice { tokens: at..end, candidate };
            choices.extend(options[at].candidates.iter().cloned().map(choice(at + 1)));
            let joins = |token: &&Token| {
                tokens[at].class == Class::Word && token.class == Class::Word && token.gap_before == Gap::Space
            };
            let followers = tokens[at + 1..].iter().take(MAX_PHRASE_WORDS - 1).take_while(joins).count();
            for end in at + 2..at + 2 + followers {
                if proposer.accepts(&tokens[at..end], &options[at]) {
                    accepted[at..end].fill(true);
                }
                choices.extend(proposer.joined(&tokens[at..end], &options[at..end]).into_iter().map(choice(end)));
            }
        }
        let is_person = |at: usize| tokens[at].shape == Shape::Proper && options[at].is_personal;
        choices.retain(|Choice { tokens, candidate }| {
            let spoils_phrase = candidate.action.reason().is_some() && tokens.clone().all(|at| accepted[at]);
            let spoils_name = !candidate.suits_person && tokens.clone().any(is_person);
            !spoils_phrase && !spoils_name
        });
        Self { tokens, options, choices }
    }

    pub fn style_features(&self) -> Vec<Feature> {
        self.tokens.iter().zip(&self.options).map(|(token, options)| features::of_style(token, options)).collect()
    }

    pub fn context_features(&self, choice: &Choice) -> [Feature; 8] {
        features::in_context(self.tokens, &self.options, choice.tokens.start, choice.tokens.end, &choice.candidate)
    }

    /// Forward-backward over n-gram states. A choice whose score is −∞ is left out;
    /// the result is `None` if no path remains.
    pub fn posterior(&self, ngram: &Ngram, context_weight: f32, scores: &[f32]) -> Option<Posterior> {
        let mut nodes = vec![Node { state: ngram.start(), forward: 0.0, backward: f32::NEG_INFINITY }];
        let mut nodes_at: Vec<Vec<usize>> = vec![Vec::new(); self.tokens.len() + 1];
        nodes_at[0].push(0);
        let mut best_at = vec![f32::NEG_INFINITY; self.tokens.len() + 1];
        let mut edges = Vec::new();

        for (index, (choice, &own_score)) in self.choices.iter().zip(scores).enumerate() {
            let Range { start, end } = choice.tokens;
            let mark = match self.tokens.get(end).map_or(Gap::Stop, |next| next.gap_before) {
                Gap::Space => None,
                Gap::Pause => Some(PAUSE),
                Gap::Stop => Some(BOUNDARY),
            };
            for slot in 0..nodes_at[start].len() {
                let from = nodes_at[start][slot];
                let Node { mut state, forward, .. } = nodes[from];
                // A log probability can only lower the score, so a hopeless path needs no look-up.
                if own_score == f32::NEG_INFINITY
                    || forward < best_at[start] - BEAM
                    || forward + own_score < best_at[end] - BEAM
                {
                    continue;
                }
                let mut log_prob = 0.0;
                for &word in choice.candidate.words.iter().chain(&mark) {
                    let step;
                    (step, state) = ngram.advance(&state, word);
                    log_prob += step;
                }
                let score = own_score + context_weight * log_prob;
                if forward + score < best_at[end] - BEAM {
                    continue;
                }
                let to = nodes_at[end].iter().copied().find(|&node| nodes[node].state == state).unwrap_or_else(|| {
                    nodes.push(Node { state, forward: f32::NEG_INFINITY, backward: f32::NEG_INFINITY });
                    nodes_at[end].push(nodes.len() - 1);
                    nodes.len() - 1
                });
                nodes[to].forward = log_add(nodes[to].forward, forward + score);
                best_at[end] = best_at[end].max(nodes[to].forward);
                edges.push(Edge { from, to, choice: index, log_prob, score });
            }
        }

        let last = &nodes_at[self.tokens.len()];
        let total = last.iter().map(|&node| nodes[node].forward).reduce(log_add)?;
        last.iter().for_each(|&node| nodes[node].backward = 0.0);
        let mut posterior = Posterior { probabilities: vec![0.0; self.choices.len()], context: 0.0 };
        for edge in edges.iter().rev() {
            let onward = edge.score + nodes[edge.to].backward;
            let from = &mut nodes[edge.from];
            from.backward = log_add(from.backward, onward);
            let probability = (from.forward + onward - total).exp();
            posterior.probabilities[edge.choice] += probability;
            posterior.context += probability * edge.log_prob;
        }
        Some(posterior)
    }
}

fn log_add(a: f32, b: f32) -> f32 {
    let (low, high) = (a.min(b), a.max(b));
    if low == f32::NEG_INFINITY { high } else { high + (low - high).exp().ln_1p() }
}
