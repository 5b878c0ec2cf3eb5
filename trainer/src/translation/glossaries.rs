//! Sorts each direction's source words by how well training shows them, and glosses the rare ones.

use super::corpus::{Bitext, Corpus};
use kreyon_shared::translation::Direction;
use kreyon_shared::translation::glossary::{Glossary, Knowledge};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// A word keeps its gloss below this many occurrences, since the network still confuses it with look-alikes.
const LEARNED: u32 = 300;
/// A word without a gloss is familiar from this many occurrences, and seen from the next.
const FAMILIAR: u32 = 30;
const SEEN: u32 = 3;
/// A gloss counts as used if the target has this much of its start.
const STEM_BYTES: usize = 5;
/// For each language, inflections as `ending>what replaces it`, likeliest first.
const ENDINGS: [(&str, &str); 2] = [
    (
        "eng",
        "ies>y s> es> ied>y d> ed> ing>e ing> pped>p tted>t gged>g nned>n pping>p tting>t gging>g nning>n ly> est> est>e",
    ),
    (
        "fra",
        "s> x> aux>al é>er és>er ée>er ées>er e> es> e>er es>er ent>er ait>er aient>er ant>er era>er eront>er erait>er \
         a>er èrent>er ez>er ons>er euse>eux euses>eux ive>if ives>if elle>el elles>el enne>en ennes>en ère>er ères>er \
         i>ir is>ir ie>ir ies>ir it>ir issent>ir issait>ir issant>ir",
    ),
];

#[derive(Clone, Default)]
struct Tally {
    translated: u32,
    /// Counted only for capitalised words.
    copied: u32,
    /// How often the target had each of the word's glosses.
    uses: Vec<u32>,
}

/// The directions from number `first` on.
pub fn directions(corpus: &Corpus, first: usize) -> Vec<Direction> {
    let direction = |(index, name): (usize, &crate::recipe::Direction)| {
        let [from, to] = name.0.clone();
        let (dictionaries, texts): (Vec<_>, Vec<_>) =
            corpus.training.iter().filter(|bitext| bitext.direction == index).partition(|bitext| bitext.is_glossary);
        Direction { glossary: glossary(&from, &dictionaries, &texts), from, to }
    };
    corpus.directions.par_iter().enumerate().skip(first).map(direction).collect()
}

fn pairs<'a>(bitexts: &[&'a Bitext]) -> impl Iterator<Item = [&'a str; 2]> {
    bitexts.iter().flat_map(|bitext| (0..bitext.len()).map(|row| bitext.pair(row)))
}

fn glossary(language: &str, dictionaries: &[&Bitext], texts: &[&Bitext]) -> Glossary {
    let mut glosses: FxHashMap<&str, Vec<&str>> = FxHashMap::default();
    for [word, gloss] in
        pairs(dictionaries).filter(|[word, _]| !word.is_empty() && word.chars().all(char::is_alphabetic))
    {
        let known = glosses.entry(word).or_default();
        known.extend((!known.contains(&gloss) && gloss.contains(char::is_alphabetic)).then_some(gloss));
    }
    let mut tallies: FxHashMap<&str, Tally> = glosses.keys().map(|&word| (word, Tally::default())).collect();
    for [source, target] in pairs(texts) {
        for word in source.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()) {
            let tally = tallies.entry(word).or_default();
            if word.starts_with(char::is_uppercase) && super::example::find_word(target, word).next().is_some() {
                tally.copied += 1;
                continue;
            }
            tally.translated += 1;
            if let Some(glosses) = glosses.get(word).filter(|_| tally.translated < LEARNED) {
                tally.uses.resize(glosses.len(), 0);
                for (uses, gloss) in tally.uses.iter_mut().zip(glosses) {
                    *uses += u32::from(target.contains(&gloss[..gloss.floor_char_boundary(STEM_BYTES)]));
                }
            }
        }
    }

    let knowledge = |word: &str, tally: &Tally| {
        let likeliest = |glosses: &'_ Vec<_>| (0..glosses.len()).rev().max_by_key(|&at| tally.uses.get(at));
        let gloss = glosses.get(word).and_then(|glosses| Some(glosses[likeliest(glosses)?]));
        let is_capitalised = word.starts_with(char::is_uppercase);
        let is_name = tally.copied > tally.translated || (is_capitalised && gloss == Some(word));
        match gloss {
            // An unlisted word is copied anyway, unless it passes for a common one.
            _ if is_name => tallies.contains_key(&*word.to_lowercase()).then_some(Knowledge::Copied),
            Some(gloss) if tally.translated < LEARNED => Some(Knowledge::Gloss(gloss)),
            _ if tally.translated >= FAMILIAR => Some(Knowledge::Familiar),
            _ => (tally.translated >= SEEN).then_some(Knowledge::Seen),
        }
    };
    let endings = ENDINGS.iter().filter(|(code, _)| *code == language).flat_map(|(_, endings)| endings.split(' '));
    let endings =
        endings.filter_map(|ending| ending.split_once('>')).map(|(from, to)| (from.to_owned(), to.to_owned()));
    Glossary::new(tallies.iter().filter_map(|(&word, tally)| Some((word, knowledge(word, tally)?))), endings.collect())
}
