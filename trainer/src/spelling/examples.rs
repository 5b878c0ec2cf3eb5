//! What the ranker learns from: real typing, and clean text corrupted by noise rules.

use super::align::{self, Piece};
use super::material::Material;
use super::noise::{Noise, Profile};
use crate::data::labelled::{Mark, Reference};
use kreyon_shared::spelling::style::Style;
use kreyon_shared::spelling::token::{Shape, Token, tokenize};
use rand::prelude::*;
use rayon::prelude::*;

/// Lengths of the runs of one style that examples come in, as they would in a mixed file.
const RUN_LENGTHS: [usize; 6] = [1, 1, 1, 3, 8, 20];
/// Alignment is quadratic, so longer lines are not used.
const MAX_LINE_BYTES: usize = 400;
const FRAGMENT_RATE: f64 = 0.3;
const NAME_SWAP_RATE: f64 = 0.2;
const FOREIGN_PHRASE_RATE: f64 = 0.06;
const CAPITALS_RATE: f64 = 0.08;
const CARELESS_RATE: f64 = 0.15;

pub struct Example {
    pub tokens: Vec<Token>,
    /// Each with the mark of its reference.
    pub pieces: Vec<(Piece, Option<Mark>)>,
    pub style: Style,
    pub is_real: bool,
    pub fold: usize,
    /// No text comes before it.
    pub opens_text: bool,
}

struct Draft {
    typed: String,
    reference: Reference,
    style: Style,
    is_real: bool,
    fold: usize,
}

pub fn make(material: &Material, profiles: &[Profile], random: &mut impl Rng) -> Vec<Example> {
    let mut runs: Vec<Vec<Draft>> = Vec::new();
    let real = material.pairs.iter().map(|(typed, group, line)| Draft {
        typed: typed.clone(),
        reference: material.groups[*group].lines[*line].clone(),
        style: Style::Chat,
        is_real: true,
        fold: material.fold_of(*line),
    });
    let mut real = real.peekable();
    while real.peek().is_some() {
        runs.push(real.by_ref().take(pick(&RUN_LENGTHS, random)).collect());
    }

    let noise = Noise::new(material);
    for group in &material.groups {
        let mut left = group.examples;
        while left > 0 {
            let profile = profiles.choose_weighted(random, |profile| profile.share).expect("the recipe was checked");
            let length = pick(&RUN_LENGTHS, random).min(left);
            left -= length;
            let draft = |_| {
                let line = random.random_range(0..group.lines.len());
                let reference =
                    match material.foreign_sentences.choose(random).filter(|_| profile.style == Style::Foreign) {
                        Some(sentence) => {
                            Reference { text: sentence.clone(), marks: vec![(0..sentence.len(), Mark::Kept)] }
                        }
                        None => varied(&group.lines[line], material, random),
                    };
                let typed = restyled(noise.corrupt(&reference, profile, random), profile.style, random);
                Draft { typed, reference, style: profile.style, is_real: false, fold: material.fold_of(line) }
            };
            runs.push((0..length).map(draft).collect());
        }
    }
    runs.shuffle(random);

    let aligned_run = |(index, run): (usize, Vec<Draft>)| {
        let usable =
            run.into_iter().filter(|draft| draft.typed.len().max(draft.reference.text.len()) <= MAX_LINE_BYTES);
        usable.enumerate().map(move |(at, draft)| aligned(draft, at == 0 && index % 2 == 0))
    };
    runs.into_par_iter().enumerate().flat_map_iter(aligned_run).filter(|example| !example.tokens.is_empty()).collect()
}

fn pick<T: Copy>(items: &[T], random: &mut impl Rng) -> T {
    items[random.random_range(0..items.len())]
}

fn aligned(draft: Draft, opens_text: bool) -> Example {
    let (tokens, intended) = (tokenize(&draft.typed), draft.reference.tokens());
    let typed_forms: Vec<&str> = tokens.iter().map(|token| &*token.form).collect();
    let intended_forms: Vec<&str> = intended.iter().map(|(token, _)| &*token.form).collect();
    let with_mark = |piece: Piece| {
        let mark = intended[piece.intended_words.clone()].iter().find_map(|&(_, mark)| mark);
        (piece, mark)
    };
    let pieces = align::pieces(&typed_forms, &intended_forms).into_iter().map(with_mark).collect();
    Example { tokens, pieces, style: draft.style, is_real: draft.is_real, fold: draft.fold, opens_text }
}

/// The line as real text would have it: often a fragment, with unfamiliar names and foreign phrases.
fn varied(line: &Reference, material: &Material, random: &mut impl Rng) -> Reference {
    let tokens = line.tokens();
    let mut part = &tokens[..];
    if tokens.len() > 3 && random.random_bool(FRAGMENT_RATE) {
        let start = if random.random_bool(0.5) { 0 } else { random.random_range(0..tokens.len() - 2) };
        part = &tokens[start..tokens.len().min(start + random.random_range(1..10))];
    }
    let phrase_at = random.random_bool(FOREIGN_PHRASE_RATE).then(|| random.random_range(0..=part.len()));
    let mut result = Reference::default();
    for (at, (token, mark)) in part.iter().enumerate() {
        if let Some(sentence) = material.foreign_sentences.choose(random).filter(|_| phrase_at == Some(at)) {
            let words: Vec<&str> =
                sentence.split(' ').skip(random.random_range(0..2)).take(random.random_range(2..8)).collect();
            result.push(&words.join(" "), Some(Mark::Kept));
            result.push(" ", None);
        }
        let names = if random.random_bool(0.3) { &material.confusable_names } else { &material.first_names };
        let swap_rate = match token.shape {
            Shape::Proper => NAME_SWAP_RATE,
            _ if token.form == "li" => NAME_SWAP_RATE / 4.0,
            _ => 0.0,
        };
        match names.choose(random).filter(|_| random.random_bool(swap_rate)) {
            Some(name) => {
                let second = material.confusable_names.choose(random).filter(|_| random.random_bool(0.3));
                let names: Vec<String> =
                    [name].into_iter().chain(second).map(|name| as_written(name, random)).collect();
                result.push(&names.join(" "), Some(Mark::Person));
            }
            None => result.push(&line.text[token.span.clone()], *mark),
        }
        let gap_end = part.get(at + 1).map(|(next, _)| next.span.start);
        result.push(&line.text[token.span.end..gap_end.unwrap_or(token.span.end)], None);
    }
    result
}

/// The list of names has neither capitals nor the é that many of them carry.
fn as_written(name: &str, random: &mut impl Rng) -> String {
    let accented = name.match_indices('e').choose(random).filter(|_| random.random_bool(0.3));
    capitalised(&accented.map_or(name.to_owned(), |(at, _)| format!("{}é{}", &name[..at], &name[at + 1..])))
}

fn capitalised(text: &str) -> String {
    let split = text.chars().next().map_or(0, char::len_utf8);
    text[..split].to_uppercase() + &text[split..]
}

/// Varies case and punctuation, which the reference does not care about.
fn restyled(typed: String, style: Style, random: &mut impl Rng) -> String {
    if random.random_bool(CAPITALS_RATE) {
        typed.to_uppercase()
    } else if style != Style::Edited && random.random_bool(CARELESS_RATE) {
        typed.to_lowercase().replace([',', '.'], " ")
    } else {
        // Headings and hymns capitalise ordinary words.
        let rate = if random.random_bool(if style == Style::Pressoir { 0.4 } else { 0.06 }) { 0.2 } else { 0.0 };
        let word = |(at, word): (usize, &str)| {
            if random.random_bool(if at == 0 { 0.7 } else { rate }) { capitalised(word) } else { word.to_owned() }
        };
        typed.split(' ').enumerate().map(word).collect::<Vec<_>>().join(" ")
    }
}
