//! The quality of the lexicon and sentences that we wrote.

use crate::tests_path;
use kreyon::data::lexicon::{Lexicon, PARTS_OF_SPEECH, is_officially_spelled};
use kreyon::data::overlap::Fingerprint;
use kreyon::files;
use kreyon_shared::spelling::token::{Class, Shape, tokenize};
use std::collections::HashSet;

fn lexicon() -> Lexicon {
    Lexicon::read(&tests_path("../trainer/corpus/lexicon")).unwrap()
}

/// Each row's sides, Haitian first.
fn rows() -> Vec<Vec<String>> {
    let topics = files::tables_in(&tests_path("../trainer/corpus/sentences")).unwrap();
    let lines = topics.iter().flat_map(|topic| files::read_lines(topic).unwrap());
    lines.map(|line| line.split('\t').map(str::to_owned).collect()).collect()
}

#[test]
fn every_lexicon_entry_is_glossed_and_in_the_official_alphabet() {
    let mut entries = lexicon().entries;
    entries.retain(|entry| {
        let is_spelled = entry.forms().all(|form| form.split(' ').all(is_officially_spelled));
        !is_spelled
            || !PARTS_OF_SPEECH.contains(&&*entry.part_of_speech)
            || entry.english.is_empty()
            || entry.french.is_empty()
    });
    assert_eq!(entries.iter().map(|entry| &*entry.lemma).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn rows_are_distinct_and_their_sides_agree_in_length_and_digits() {
    let digits = |text: &str| {
        let mut digits: Vec<u8> = text.bytes().filter(u8::is_ascii_digit).collect();
        digits.sort_unstable();
        digits
    };
    let mut seen = HashSet::new();
    let mut rows = rows();
    rows.retain(|row| {
        let ratio = |side: &str| (side.len() + 10) as f32 / (row[0].len() + 10) as f32;
        let agrees = |side: &String| digits(side) == digits(&row[0]) && (0.33..3.0).contains(&ratio(side));
        !(matches!(row.len(), 2 | 3) && row.iter().all(agrees) && seen.insert(Fingerprint::of(&row[0]).letters()))
    });
    assert!(rows.is_empty(), "{rows:#?}");
}

#[test]
fn sentences_are_varied_and_spelled_as_the_lexicon_is() {
    let forms: Vec<String> = lexicon().entries.iter().flat_map(|entry| entry.forms()).collect();
    let known: HashSet<&str> = forms.iter().flat_map(|form| form.split(' ')).collect();
    let sentences: Vec<_> = rows().iter().map(|row| tokenize(&row[0])).collect();

    let words = sentences.iter().flatten().filter(|token| token.class == Class::Word && token.shape == Shape::Lower);
    let unknown = words.clone().filter(|token| !known.contains(&*token.form)).count();
    assert!(unknown * 200 < words.count(), "{unknown} words are not in the lexicon");

    let runs = sentences.iter().flat_map(|tokens| tokens.windows(4));
    let distinct: HashSet<_> = runs.clone().map(|run| [0, 1, 2, 3].map(|at| &run[at].form)).collect();
    assert!(distinct.len() * 4 >= runs.count() * 3, "only {} 4-grams are distinct", distinct.len());
}

#[test]
fn the_places_that_the_normalizer_writes_are_in_the_lexicon() {
    let lemmas: HashSet<String> = lexicon().entries.into_iter().map(|entry| entry.lemma).collect();
    let places =
        include_str!("../../shared/src/spelling/places.tsv").lines().filter_map(|line| line.split('\t').next());
    assert_eq!(places.filter(|&place| !lemmas.contains(place)).collect::<Vec<_>>(), [""; 0]);
}
