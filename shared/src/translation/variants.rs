//! Finds the spelling that training showed of a word that is written in several ways.

use super::glossary::{Glossary, Knowledge};
use super::parts::{Kind, parts};
use crate::spelling::recase;
use crate::spelling::token::MAX_WORD_BYTES;
use crate::text;

/// Letters that writers of Haitian and French put for each other.
const ALIKE: [&str; 6] = ["eèéê", "oòô", "aàâ", "iîï", "cç", "uwû"];
/// Sounds that Haitian writers spell either way, with `_` for a word's edge. Any looser likeness, and any such
/// list in English or French, often finds another word.
const SOUNDS: &str = "r>w w>r èr>è èr>e nn>n nm>n iy>y y>iy i>y y>i ea>eya eya>ea eo>eyo eyo>eo ee>eye eye>ee awou>aou \
    wu>u wi>ui gi>ji ge>je ll>l eman>man man>eman in>en iv_>if_ èl_>al_ fi_>fye_ ne_>nen_ ye_>yen_ pè_>pèk_ sm_>s_ \
    st_>s_ it_>i_ _tyèm_>_yèm_ _vyèm_>_yèm_ _zyèm_>_yèm_";
/// The bytes that a word needs for another letter, another sound, and two changes.
const LEAST_BYTES: [usize; 3] = [4, 5, 8];

/// The sentence with each unknown word replaced by a known variant, if it has one.
pub fn with_known_variants(sentence: &str, language: &str, glossary: &Glossary) -> String {
    let words = parts(sentence).into_iter().filter(|part| part.kind == Kind::Word).map(|part| part.span);
    let changes = words.filter_map(|span| Some((span.clone(), variant(&sentence[span], language == "hat", glossary)?)));
    text::replaced(sentence, changes)
}

fn variant(typed: &str, is_haitian: bool, glossary: &Glossary) -> Option<String> {
    let word = typed.to_lowercase();
    let own = strangeness(glossary.knowledge(typed, false));
    let may_be_name =
        word != typed && (own > strangeness(Knowledge::Seen) || glossary.entry(&word) != Some(Knowledge::Seen));
    // In French a seldom seen word is seldom a slip, and its accents tell it from others.
    let least = strangeness(if is_haitian { Knowledge::Seen } else { Knowledge::Copied });
    if own < least || may_be_name || !(LEAST_BYTES[0]..=MAX_WORD_BYTES).contains(&word.len()) {
        return None;
    }
    let changes = |word: &str| {
        let sounds = (is_haitian && word.len() >= LEAST_BYTES[1]).then(|| other_sounds(word));
        [other_letters(word), sounds.unwrap_or_default()].concat()
    };
    let best = |words: Vec<String>| {
        let judged = words.into_iter().map(|word| (strangeness(glossary.knowledge(&word, false)), word));
        judged.filter(|found| found.0 < own).min_by_key(|found| found.0).map(|found| found.1)
    };
    let twice = || changes(&word).iter().flat_map(|near| changes(near)).collect();
    let found =
        best(changes(&word)).or_else(|| (is_haitian && word.len() >= LEAST_BYTES[2]).then(twice).and_then(best))?;
    Some(recase(typed, &found, text::is_shouted(typed)))
}

fn strangeness(knowledge: Knowledge) -> u8 {
    match knowledge {
        Knowledge::Familiar => 0,
        Knowledge::Gloss(_) => 1,
        Knowledge::Seen => 2,
        Knowledge::Copied => 3,
    }
}

fn other_letters(word: &str) -> Vec<String> {
    let changed = |(at, letter): (usize, char)| {
        let alike = ALIKE.iter().filter(move |alike| alike.contains(letter)).flat_map(|alike| alike.chars());
        let others = alike.filter(move |&other| other != letter);
        others.map(move |other| format!("{}{other}{}", &word[..at], &word[at + letter.len_utf8()..]))
    };
    word.char_indices().rev().flat_map(changed).collect()
}

fn other_sounds(word: &str) -> Vec<String> {
    let edged = &format!("_{word}_");
    let changed = |(sound, other): (&'static str, &'static str)| {
        let places = edged.match_indices(sound).map(|(at, _)| at);
        places.map(move |at| [&edged[..at], other, &edged[at + sound.len()..]].concat().replace('_', ""))
    };
    SOUNDS.split(' ').filter_map(|pair| pair.split_once('>')).flat_map(changed).collect()
}

#[cfg(test)]
mod tests {
    use super::Knowledge::*;
    use super::*;

    #[test]
    fn only_another_spelling_of_the_same_word_replaces_it() {
        let words = [("apre", Familiar), ("aprè", Seen), ("yèm", Seen), ("milyonè", Familiar), ("espesyal", Familiar)];
        let rare = [("pawodi", Gloss("parody")), ("pécher", Familiar), ("pêcher", Seen), ("baker", Gloss("boulanje"))];
        let glossary = Glossary::new(words.into_iter().chain(rare), Vec::new());
        let cases = [
            ("hat", "Aprè 60tyèm parodi a", "Apre 60yèm pawodi a"),
            ("hat", "millionè, espesyèl", "milyonè, espesyal"),
            ("hat", "espasyal Parodi", "espasyal Parodi"),
            ("fra", "baker zèro", "baker zèro"),
            ("fra", "pêcher bâker parodi Bâker", "pêcher baker parodi Bâker"),
        ];
        for (language, typed, expected) in cases {
            assert_eq!(with_known_variants(typed, language, &glossary), expected);
        }
    }
}
