//! Learns the ranker's weights: first to tell styles apart, then to choose in the lattice, as a
//! conditional random field whose right paths are all those that write the reference.

use super::examples::Example;
use crate::data::labelled::Mark;
use indicatif::ProgressIterator;
use kreyon_shared::spelling::candidates::{Action, Proposer};
use kreyon_shared::spelling::lattice::{CONTEXT, Choice, Lattice};
use kreyon_shared::spelling::ranker::{Feature, Ranker};
use kreyon_shared::spelling::style::{PerStyle, STYLES, Window, dot, updated};
use kreyon_shared::spelling::{Reason, SpellingModel};
use rand::prelude::*;
use rustc_hash::FxHashMap;

const LEARNING_RATE: f32 = 0.2;
/// Real examples are few, and are what users type.
const REAL_WEIGHT: f32 = 2.0;
/// Weights that stay below this are dropped.
const NEGLIGIBLE: f32 = 0.04;

struct Lesson<'a> {
    example: &'a Example,
    model: &'a SpellingModel,
    lattice: Lattice<'a>,
    right: Vec<bool>,
    style: PerStyle,
}

/// AdaGrad on weights that are each the sum of a part shared by all styles and a style's own part.
#[derive(Default)]
struct Learner {
    ranker: Ranker,
    squares: FxHashMap<u32, (f32, PerStyle)>,
}

impl Learner {
    fn ascend(&mut self, key: u32, gradient: PerStyle) {
        // Starting the sums at 1 keeps a feature that is seen once from getting a full step.
        let (shared, own) = self.squares.entry(key).or_insert((1.0, [1.0; STYLES]));
        let step = |square: &mut f32, gradient: f32| {
            *square += gradient * gradient;
            LEARNING_RATE * gradient / square.sqrt()
        };
        let shared_step = step(shared, gradient.iter().sum());
        for (style, weight) in self.ranker.weights.entry(key).or_default().iter_mut().enumerate() {
            *weight += shared_step + step(&mut own[style], gradient[style]);
        }
    }

    fn learn_style(&mut self, lesson: &Lesson) {
        let features = lesson.lattice.style_features();
        let mut gradient = updated([1.0; STYLES], &self.ranker.scores(&features)).map(|probability| -probability);
        gradient[lesson.example.style as usize] += 1.0;
        for (key, value) in summed(features) {
            self.ascend(key, gradient.map(|part| part * value));
        }
    }

    /// Returns the expected number of wrong choices before the update.
    fn learn_choices(&mut self, lesson: &Lesson) -> Option<f32> {
        let Lesson { lattice, style, .. } = lesson;
        let features = |choice: &Choice| [&choice.candidate.features[..], &lattice.context_features(choice)].concat();
        let features: Vec<Vec<Feature>> = lattice.choices.iter().map(features).collect();
        let scores: Vec<f32> = features.iter().map(|features| dot(style, &self.ranker.scores(features))).collect();
        let right_scores: Vec<f32> = scores
            .iter()
            .zip(&lesson.right)
            .map(|(&score, &right)| if right { score } else { f32::NEG_INFINITY })
            .collect();
        let context_weight = dot(style, &self.ranker.scores(&[CONTEXT]));
        let found = lattice.posterior(&lesson.model.context, context_weight, &scores)?;
        let wanted = lattice.posterior(&lesson.model.context, context_weight, &right_scores)?;

        let mut gradient = vec![CONTEXT.times(wanted.context - found.context)];
        for ((features, wanted), found) in features.iter().zip(&wanted.probabilities).zip(&found.probabilities) {
            if (wanted - found).abs() > 1e-3 {
                gradient.extend(features.iter().map(|feature| feature.times(feature.value * (wanted - found))));
            }
        }
        let weight = if lesson.example.is_real { REAL_WEIGHT } else { 1.0 };
        for (key, value) in summed(gradient) {
            self.ascend(key, style.map(|share| weight * share * value));
        }
        Some(
            found
                .probabilities
                .iter()
                .zip(&lesson.right)
                .filter(|(_, right)| !**right)
                .map(|(probability, _)| probability)
                .sum(),
        )
    }
}

fn summed(features: Vec<Feature>) -> FxHashMap<u32, f32> {
    let mut sums = FxHashMap::default();
    features.into_iter().for_each(|feature| *sums.entry(feature.key).or_default() += feature.value);
    sums
}

pub fn train(fold_models: &[SpellingModel], examples: &[Example], epochs: usize, random: &mut impl Rng) -> Ranker {
    let mut proposers: Vec<_> = fold_models.iter().map(Proposer::for_training).collect();
    let mut lessons = Vec::new();
    for example in examples.iter().progress() {
        let lattice = Lattice::new(&example.tokens, &mut proposers[example.fold]);
        let right = right_choices(example, &lattice);
        lessons.push(Lesson { example, model: &fold_models[example.fold], lattice, right, style: PerStyle::default() });
    }

    let mut learner = Learner::default();
    let mut order: Vec<usize> = (0..lessons.len()).collect();
    for _ in 0..epochs {
        order.shuffle(random);
        order.iter().for_each(|&index| learner.learn_style(&lessons[index]));
    }
    let mut window = Window::default();
    for lesson in &mut lessons {
        if lesson.example.opens_text {
            window = Window::default();
        }
        lesson.style = window.judge(learner.ranker.scores(&lesson.lattice.style_features()));
    }

    learner.ranker.weights.insert(CONTEXT.key, [1.0; STYLES]);
    let tokens: usize = examples.iter().map(|example| example.tokens.len()).sum();
    for epoch in 1..=epochs {
        order.shuffle(random);
        let wrong: f32 = order.iter().progress().filter_map(|&index| learner.learn_choices(&lessons[index])).sum();
        eprintln!("ranker epoch {epoch}: {:.2}% of choices wrong", 100.0 * wrong / tokens as f32);
    }
    learner.ranker.weights.retain(|_, weights| weights.iter().any(|weight| weight.abs() >= NEGLIGIBLE));
    learner.ranker
}

/// Where no candidate writes the reference, leaving the word alone is right.
fn right_choices(example: &Example, lattice: &Lattice) -> Vec<bool> {
    let mut right = vec![false; lattice.choices.len()];
    for (piece, mark) in &example.pieces {
        let inside = || {
            let first = lattice.choices.partition_point(|choice| choice.tokens.start < piece.typed_words.start);
            lattice
                .choices
                .iter()
                .enumerate()
                .skip(first)
                .take_while(|(_, choice)| choice.tokens.start < piece.typed_words.end)
        };
        let is_change = |choice: &Choice| choice.candidate.action.reason().is_some();
        let writes_it = |choice: &Choice| {
            is_change(choice) && choice.tokens == piece.typed_words && choice.candidate.text == piece.intended
        };
        let is_reachable = inside().any(|(_, choice)| writes_it(choice));
        for (index, choice) in inside() {
            // The labels leave places as typed, but mending a known one's accents is no fault.
            let mends_name = *mark == Some(Mark::Kept)
                && choice.candidate.is_name
                && choice.candidate.action == Action::Change(Reason::Accent);
            right[index] =
                if is_reachable { writes_it(choice) } else { !is_change(choice) || (mends_name && example.is_real) };
        }
    }
    right
}
