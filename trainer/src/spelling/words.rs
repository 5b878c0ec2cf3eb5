//! Decides which words are right, and turns the text into their ids for the n-gram model.

use super::material::Material;
use crate::data::labelled::{Mark, Reference};
use crate::data::lexicon::{PARTS_OF_SPEECH, is_officially_spelled};
use crate::ngram::Component;
use anyhow::Result;
use kreyon_shared::spelling::habits::Habits;
use kreyon_shared::spelling::token::{Class, Gap, Shape, Token};
use kreyon_shared::spelling::vocabulary::{FOREIGN, NAME, NUMBER, PAUSE, UNKNOWN, Vocabulary, Word};
use kreyon_shared::text::without_accents;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::hash::BuildHasher;

/// Of the n-gram mixture, for whole French and English sentences.
const FOREIGN_WEIGHT: f64 = 0.01;
const FOREIGN_SENTENCES: usize = 3000;
/// A fold forgets one in this many rare words, since users write more unknown words than our text has.
const FORGET_ONE_IN: u64 = 4;

type Line = Vec<(Token, Option<Mark>)>;

#[derive(Default)]
struct Evidence {
    frequency: f64,
    official: usize,
    other: usize,
    lower: usize,
    proper: usize,
    /// Whether the lexicon has it as a name only; `None` if the lexicon lacks it.
    listed_as_name: Option<bool>,
    parts: u16,
}

pub fn collect(material: &Material, habits: &Habits, held_out: Option<usize>) -> Result<(Vocabulary, Vec<Component>)> {
    let mut evidence: FxHashMap<String, Evidence> = FxHashMap::default();
    for entry in &material.lexicon.entries {
        for word in entry.forms().flat_map(|form| form.split(' ').map(str::to_owned).collect::<Vec<_>>()) {
            let found = evidence.entry(word).or_default();
            *found.listed_as_name.get_or_insert(true) &= entry.is_name();
            let part = PARTS_OF_SPEECH.iter().position(|part| *part == entry.part_of_speech);
            let bit = 1 << part.filter(|_| !entry.lemma.contains(' ')).unwrap_or(PARTS_OF_SPEECH.len());
            found.parts |= bit;
        }
    }
    let listed: FxHashSet<String> = evidence.keys().cloned().collect();
    let listed_plain: FxHashSet<String> = listed.iter().map(|word| without_accents(word)).collect();
    let is_misaccented = |form: &str| !listed.contains(form) && listed_plain.contains(&without_accents(form));
    let is_mostly_wrong = |form: &str| {
        habits.typed.get(form).is_some_and(|habit| habit.total() >= 3.0 && 5.0 * habit.kept as f32 <= habit.total())
    };

    let mut groups: Vec<Vec<Line>> = Vec::new();
    for group in &material.groups {
        let is_slip = |(token, mark): &(Token, Option<Mark>)| {
            mark.is_none()
                && token.shape != Shape::Proper
                && (is_mostly_wrong(&token.form) || is_misaccented(&token.form))
        };
        let lines = group.lines.par_iter().enumerate().filter(|&(at, _)| Some(material.fold_of(at)) != held_out);
        let lines: Vec<Line> =
            lines.map(|(_, line)| line.tokens()).filter(|line| group.official || !line.iter().any(is_slip)).collect();
        let size: usize = lines.iter().map(Vec::len).sum();
        for (token, _) in lines.iter().flatten().filter(|(token, mark)| mark.is_none() && token.class == Class::Word) {
            let found = evidence.entry(token.form.clone()).or_default();
            found.frequency += group.weight / size as f64;
            *(if group.official { &mut found.official } else { &mut found.other }) += 1;
            found.lower += usize::from(token.shape == Shape::Lower);
            found.proper += usize::from(matches!(token.shape, Shape::Proper | Shape::Acronym));
        }
        groups.push(lines);
    }

    let total_weight: f64 = material.groups.iter().map(|group| group.weight).sum();
    let word = |(text, found): (String, Evidence)| {
        let is_name =
            found.listed_as_name != Some(false) && (found.listed_as_name.is_some() || found.proper > found.lower);
        let is_attested = found.official + found.other / 3 >= if is_name || text.len() < 4 { 3 } else { 1 };
        let is_doubtful = is_mostly_wrong(&text)
            || (is_misaccented(&text) && found.official < 5)
            || (text.contains('-') && found.official < 3);
        // The last bit marks a word of a phrase, which says nothing once the word has an entry of its own.
        let parts = Some(found.parts & !(1 << PARTS_OF_SPEECH.len())).filter(|&own| own != 0).unwrap_or(found.parts);
        let is_forgotten = held_out.is_some_and(|fold| {
            found.official < 8 && FxBuildHasher.hash_one((fold, &text)).is_multiple_of(FORGET_ONE_IN)
        });
        let rarity = (-4.0 * (found.frequency / total_weight + 2e-7).ln()) as u8;
        ((parts != 0 || (is_attested && !is_doubtful && is_officially_spelled(&text))) && !is_forgotten)
            .then_some(Word { text, rarity, is_name, parts })
    };
    let mut words: Vec<Word> = evidence.into_iter().filter_map(word).collect();
    words.sort_by(|a, b| (a.rarity, &a.text).cmp(&(b.rarity, &b.text)));
    let vocabulary = Vocabulary::try_from(words).map_err(anyhow::Error::msg)?;

    let step = material.foreign_sentences.len().div_ceil(FOREIGN_SENTENCES).max(1);
    let foreign = material.foreign_sentences.iter().step_by(step).map(|sentence| {
        Reference::plain(sentence).tokens().into_iter().map(|(token, _)| (token, Some(Mark::Kept))).collect()
    });
    groups.push(foreign.collect());
    let weights = material.groups.iter().map(|group| group.weight).chain([FOREIGN_WEIGHT * total_weight]);
    let component = |(lines, weight): (Vec<Line>, f64)| Component {
        weight,
        sequences: lines.par_iter().flat_map_iter(|line| sentences(line, &vocabulary, material)).collect(),
    };
    let components =
        groups.into_iter().zip(weights).map(component).filter(|component| !component.sequences.is_empty()).collect();
    Ok((vocabulary, components))
}

fn sentences(line: &Line, vocabulary: &Vocabulary, material: &Material) -> Vec<Vec<u32>> {
    let id = |(token, mark): &(Token, Option<Mark>)| match (token.class, mark) {
        (Class::Number, _) => NUMBER,
        (Class::Word, Some(Mark::Kept)) if material.foreign_words.contains_key(&token.form) => FOREIGN,
        (Class::Opaque, _) | (_, Some(_)) => NAME,
        _ => vocabulary.id(&token.form).unwrap_or(if matches!(token.shape, Shape::Lower | Shape::Shouted) {
            UNKNOWN
        } else {
            NAME
        }),
    };
    let ids = |marked: &(Token, Option<Mark>)| {
        (marked.0.gap_before == Gap::Pause).then_some(PAUSE).into_iter().chain([id(marked)])
    };
    line.chunk_by(|_, next| next.0.gap_before != Gap::Stop)
        .map(|sentence| sentence.iter().flat_map(ids).collect())
        .collect()
}
