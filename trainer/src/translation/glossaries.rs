//! Sorts each direction's source words by how well training shows them, and glosses the rare ones.

use super::corpus::{Bitext, Corpus};
use super::example::find_word;
use kreyon_shared::translation::Direction;
use kreyon_shared::translation::glossary::{Glossary, Knowledge};
use kreyon_shared::translation::names::{Habit, is_capitalised};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// A word keeps its gloss below this many occurrences, since the network still confuses it with look-alikes.
const LEARNED: u32 = 300;
/// A word without a gloss is familiar from this many occurrences, and seen from the next.
const FAMILIAR: u32 = 30;
const SEEN: u32 = 3;
/// A habit of names is listed from this many occurrences.
const HABITUAL: u32 = 2;
/// A gloss counts as used if the target has this much of its start.
const STEM_BYTES: usize = 5;
/// For each language, inflections as `ending>what replaces it`, likeliest first.
const ENDINGS: [(&str, &str); 2] = [
    (
        "eng",
        "ies>y s> es> ied>y d> ed> ing>e ing> pped>p tted>t gged>g nned>n pping>p tting>t gging>g nning>n ly> est> est>e \
         bbed>b mmed>m rred>r bbing>b mming>m rring>r ier>y iest>y ily>y bly>ble",
    ),
    (
        "fra",
        "s> x> aux>al é>er és>er ée>er ées>er e> es> e>er es>er ent>er ait>er aient>er ant>er era>er eront>er erait>er \
         a>er èrent>er ez>er ons>er euse>eux euses>eux ive>if ives>if elle>el elles>el enne>en ennes>en ère>er ères>er \
         i>ir is>ir ie>ir ies>ir it>ir issent>ir issait>ir issant>ir erez>er eriez>er erons>er erions>er erai>er \
         eras>er erais>er eraient>er iez>er ions>er ais>er ai>er irent>ir ira>ir iront>ir irez>ir irait>ir iraient>ir \
         issez>ir issons>ir issaient>ir isse>ir ait>ir aient>ir ait>re aient>re ent>re ant>re ez>re ra>re ront>re rait>re",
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

/// `inherited` are the first directions, as a parent has them.
pub fn directions(corpus: &Corpus, inherited: &[Direction]) -> Vec<Direction> {
    let direction = |(index, name): (usize, &crate::recipe::Direction)| {
        let [from, to] = name.0.clone();
        // A network's own sources would make its inventions look like words.
        let bitexts = corpus.training.iter().filter(|bitext| bitext.direction == index && !bitext.is_back_translated);
        let (dictionaries, texts): (Vec<_>, Vec<_>) = bitexts.partition(|bitext| bitext.is_glossary);
        let own = glossary(&from, &dictionaries, &texts);
        let extended = inherited.get(index).map(|parent| parent.glossary.extended(&own));
        Direction { glossary: extended.unwrap_or(own), from, to }
    };
    corpus.directions.par_iter().enumerate().map(direction).collect()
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
        for word in source.split(is_not_letter).filter(|word| !word.is_empty()) {
            let tally = tallies.entry(word).or_default();
            if word.starts_with(char::is_uppercase) && find_word(target, word).next().is_some() {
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
    let words = tallies.iter().filter_map(|(&word, tally)| Some((word, knowledge(word, tally)?)));
    let habits = name_habits(texts);
    Glossary::new(words.chain(habits.iter().map(|key| (&**key, Knowledge::Familiar))), endings.collect())
}

/// The keys of the habits that capitalised words show beside each other.
fn name_habits(texts: &[&Bitext]) -> Vec<String> {
    // How often each habit was broken, and kept.
    let mut tallies: FxHashMap<(Habit, &str), [u32; 2]> = FxHashMap::default();
    for [source, target] in pairs(texts) {
        let is_copied = |word| find_word(target, word).next().is_some();
        let mut words = source.split(' ').peekable();
        while let (Some(first), Some(second)) = (words.next(), words.peek()) {
            let [first, second] = [first.rsplit(is_not_letter).next(), second.split(is_not_letter).next()];
            let Some((first, second)) = first.zip(second).filter(|(a, b)| is_capitalised(a) && is_capitalised(b))
            else {
                continue;
            };
            tallies.entry((Habit::OpensName, first)).or_default()[usize::from(is_copied(first))] += 1;
            if is_copied(first) {
                tallies.entry((Habit::StaysWord, second)).or_default()[usize::from(!is_copied(second))] += 1;
            }
        }
    }
    let habits = tallies.into_iter().filter(|&(_, [broken, kept])| kept >= HABITUAL && kept > broken);
    habits.map(|((habit, word), _)| habit.key(word)).collect()
}

fn is_not_letter(c: char) -> bool {
    !c.is_alphabetic()
}
