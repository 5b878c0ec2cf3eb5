//! Turns the lattice's probabilities into edits, line after line.

use super::candidates::Proposer;
use super::lattice::{CONTEXT, Choice, Lattice, passages};
use super::style::{Window, dot};
use super::token::{Shape, tokenize};
use super::{Correction, Edit, SpellingModel, recase};
use crate::text;

/// A change is applied from this probability, and offered from the next.
const APPLY: f32 = 0.5;
const OFFER: f32 = 0.2;
const ALTERNATIVE: f32 = 0.01;
const MAX_ALTERNATIVES: usize = 3;
/// Lines settle in two or three rounds; this only bounds the time.
const MAX_ROUNDS: usize = 12;

/// Corrects texts. It remembers the words that it has seen, so reusing one is faster.
pub struct Normalizer<'a> {
    proposer: Proposer<'a>,
    /// The style of the latest lines as they were typed, and as they were corrected.
    typed: Window,
    corrected: Window,
}

impl<'a> Normalizer<'a> {
    pub fn new(model: &'a SpellingModel) -> Self {
        Self { proposer: Proposer::new(model), typed: Window::default(), corrected: Window::default() }
    }

    /// Corrects a whole text, whatever was corrected before.
    pub fn correct(&mut self, text: &str) -> Correction {
        self.start_text();
        self.correct_more(text)
    }

    /// Corrects whole lines that follow those given since [`Self::start_text`].
    pub fn correct_more(&mut self, text: &str) -> Correction {
        let mut correction = Correction::default();
        for line in text::lines(text) {
            correction.extend(self.correct_line(line), text::span_of(text, line).start);
        }
        correction
    }

    /// Forgets the style of earlier lines.
    pub fn start_text(&mut self) {
        (self.typed, self.corrected) = Default::default();
    }

    /// A line's result is corrected again in the light of the earlier results, until it settles.
    /// That is exactly what a second pass would see, so a second pass changes nothing.
    fn correct_line(&mut self, line: &str) -> Correction {
        let same_history = self.typed == self.corrected;
        let mut correction;
        (correction, self.typed) = self.round(line, self.typed);
        if same_history && correction.edits.is_empty() {
            self.corrected = self.typed;
            return correction;
        }

        let mut rounds: Vec<(String, Correction, Window)> = Vec::new();
        let settled = loop {
            let text = correction.apply(line);
            if let Some(first) = rounds.iter().position(|round| round.0 == text) {
                // Should rounds ever go in a circle, every pass must leave it at the same place.
                break rounds.drain(first..).min_by(|a, b| a.0.cmp(&b.0)).expect("the circle has a round");
            }
            let (again, window) = self.round(&text, self.corrected);
            if again.edits.is_empty() || rounds.len() == MAX_ROUNDS {
                break (text, correction, window);
            }
            let next = correction.then(line, &again.edits);
            rounds.push((text, std::mem::replace(&mut correction, next), window));
        };
        self.corrected = settled.2;
        settled.1
    }

    fn round(&mut self, line: &str, mut window: Window) -> (Correction, Window) {
        let model = self.proposer.model;
        let ranker = &model.ranker;
        let mut correction = Correction::default();
        for passage in passages(&tokenize(line)) {
            let lattice = Lattice::new(passage, &mut self.proposer);
            let style = window.judge(ranker.scores(&lattice.style_features()));
            let score = |choice: &Choice| {
                dot(&style, &choice.candidate.scores) + dot(&style, &ranker.scores(&lattice.context_features(choice)))
            };
            let scores: Vec<f32> = lattice.choices.iter().map(score).collect();
            if let Some(posterior) = lattice.posterior(&model.context, dot(&style, &ranker.scores(&[CONTEXT])), &scores)
            {
                decide(line, &lattice, &posterior.probabilities, &mut correction);
            }
        }
        (correction, window)
    }
}

/// Takes the likeliest changes that do not overlap.
fn decide(line: &str, lattice: &Lattice, probabilities: &[f32], correction: &mut Correction) {
    let mut changes: Vec<_> = (lattice.choices.iter().zip(probabilities))
        .filter(|&(_, &probability)| probability >= ALTERNATIVE)
        .filter_map(|(choice, &probability)| Some((choice, choice.candidate.action.reason()?, probability)))
        .collect();
    changes.sort_by(|a, b| b.2.total_cmp(&a.2));

    let mut taken = vec![false; lattice.tokens.len()];
    let mut edits = Vec::new();
    for (rank, &(choice, reason, probability)) in changes.iter().enumerate() {
        if probability < OFFER || taken[choice.tokens.clone()].contains(&true) {
            continue;
        }
        taken[choice.tokens.clone()].fill(true);
        let (first, last) = (&lattice.tokens[choice.tokens.start], &lattice.tokens[choice.tokens.end - 1]);
        let span = first.span.start..last.span.end;
        let cased =
            |choice: &Choice| recase(&line[span.clone()], &choice.candidate.text, first.shape == Shape::Shouted);
        let rivals = changes[rank + 1..].iter().filter(|rival| rival.0.tokens == choice.tokens);
        edits.push(Edit {
            replacement: cased(choice),
            alternatives: rivals.take(MAX_ALTERNATIVES).map(|rival| cased(rival.0)).collect(),
            reason,
            confidence: probability.min(1.0),
            span,
        });
    }
    edits.sort_by_key(|edit| edit.span.start);
    for edit in edits {
        if edit.confidence >= APPLY { &mut correction.edits } else { &mut correction.suggestions }.push(edit);
    }
}
