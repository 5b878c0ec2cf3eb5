//! Turns a lattice's probabilities into edits.

use super::candidates::Action;
use super::lattice::{CONTEXT, Choice, Lattice};
use super::style::{PerStyle, dot};
use super::token::{Class, Shape, Token};
use super::vocabulary::{NAME, UNKNOWN};
use super::{Correction, Edit, SpellingModel, Unknown, recase};

/// A change is applied from this probability, and offered from the next.
const APPLY: f32 = 0.5;
const OFFER: f32 = 0.2;
const ALTERNATIVE: f32 = 0.01;
const MAX_ALTERNATIVES: usize = 3;

/// Takes the likeliest changes that do not overlap. Spans count from the passage's start.
pub fn decide(line: &str, lattice: &Lattice, style: &PerStyle, model: &SpellingModel) -> Correction {
    let weigh = |features: &[_]| dot(style, &model.ranker.scores(features));
    let score = |choice: &Choice| dot(style, &choice.candidate.scores) + weigh(&lattice.context_features(choice));
    let scores: Vec<f32> = lattice.choices.iter().map(score).collect();
    let Some(posterior) = lattice.posterior(&model.context, weigh(&[CONTEXT]), &scores) else {
        return Correction::default();
    };
    let (tokens, start) = (lattice.tokens, lattice.tokens[0].span.start);
    let span_of = |choice: &Choice| {
        tokens[choice.tokens.start].span.start - start..tokens[choice.tokens.end - 1].span.end - start
    };
    let cased = |choice: &Choice| {
        recase(
            &line[start..][span_of(choice)],
            &choice.candidate.text,
            tokens[choice.tokens.start].shape == Shape::Shouted,
        )
    };
    let likely =
        lattice.choices.iter().zip(posterior.probabilities.iter().copied()).filter(|&(_, share)| share >= ALTERNATIVE);
    let mut changes: Vec<_> =
        likely.clone().filter_map(|(choice, share)| Some((choice, choice.candidate.action.reason()?, share))).collect();
    changes.sort_by(|a, b| b.2.total_cmp(&a.2));

    let mut taken = vec![false; tokens.len()];
    let mut edits = Vec::new();
    for (rank, &(choice, reason, probability)) in changes.iter().enumerate() {
        if probability < OFFER || taken[choice.tokens.clone()].contains(&true) {
            continue;
        }
        taken[choice.tokens.clone()].fill(true);
        let rivals = changes[rank + 1..].iter().filter(|rival| rival.0.tokens == choice.tokens);
        edits.push(Edit {
            span: span_of(choice),
            replacement: cased(choice),
            alternatives: rivals.take(MAX_ALTERNATIVES).map(|rival| cased(rival.0)).collect(),
            reason,
            confidence: probability.min(1.0),
        });
    }
    edits.sort_by_key(|edit| edit.span.start);
    let (edits, suggestions) = edits.into_iter().partition(|edit| edit.confidence >= APPLY);

    let is_unknown = |(choice, share): &(&Choice, f32)| {
        let at = choice.tokens.start;
        *share > APPLY && !taken[at] && leaves_unknown(choice, &tokens[at], model)
    };
    let with_alternatives = |(word, _): (&Choice, f32)| {
        let is_near = |choice: &Choice| {
            // Nearly any letters can be read as some run of short words.
            let is_word = choice.candidate.words.len() == 1;
            choice.tokens == word.tokens && is_word && matches!(choice.candidate.action, Action::Change(_))
        };
        let mut near: Vec<_> = lattice.choices.iter().zip(&scores).filter(|(choice, _)| is_near(choice)).collect();
        near.sort_by(|a, b| b.1.total_cmp(a.1));
        Unknown {
            span: span_of(word),
            alternatives: near.iter().take(MAX_ALTERNATIVES).map(|near| cased(near.0)).collect(),
        }
    };
    Correction { edits, suggestions, unknown: likely.filter(is_unknown).map(with_alternatives).collect() }
}

/// A name in lower case is as likely to be a slip.
fn leaves_unknown(choice: &Choice, token: &Token, model: &SpellingModel) -> bool {
    let is_odd = match choice.candidate.action {
        Action::KeepAs(UNKNOWN) => token.shape != Shape::Acronym,
        Action::KeepAs(NAME) => token.shape == Shape::Lower && model.vocabulary.id(&token.form).is_none(),
        _ => false,
    };
    is_odd && token.class == Class::Word && token.form.chars().count() > 1 && !token.form.contains(char::is_numeric)
}
