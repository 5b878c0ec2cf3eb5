//! The orthographic half: a French word's sound, in Haitian spelling.

use super::rule_rows;
use regex::Regex;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::sync::LazyLock;

struct Rewrites(Vec<(Regex, &'static str)>);

static LETTERS: LazyLock<Rewrites> =
    LazyLock::new(|| Rewrites::new(include_str!("rules/letters.tsv"), "[aeiouyéèê]", "[bdfgklmnprstvzSZN]"));
static SOUNDS: LazyLock<Rewrites> =
    LazyLock::new(|| Rewrites::new(include_str!("rules/sounds.tsv"), "[aeiouyEO29*@§51èò]", "[bdfgjklmnpstvzSZNG]"));
static FUNCTION_WORDS: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    let rows = rule_rows(include_str!("rules/function-words.tsv"));
    rows.flat_map(|[french, haitian]| french.split(' ').map(move |word| (word, haitian))).collect()
});

impl Rewrites {
    fn new(table: &'static str, vowel: &str, consonant: &str) -> Self {
        let rule = |[pattern, replacement]: [&'static str; 2]| {
            let pattern = pattern.replace('V', vowel).replace('C', consonant);
            (Regex::new(&pattern).expect("the rules are valid"), replacement)
        };
        Self(rule_rows(table).map(rule).collect())
    }

    fn apply(&self, word: &str) -> String {
        let mut word = word.to_owned();
        // Asking first is several times faster than a replacement that finds nothing.
        for (pattern, replacement) in &self.0 {
            if pattern.is_match(&word) {
                word = pattern.replace_all(&word, *replacement).into_owned();
            }
        }
        word
    }
}

fn spelled(french: &str, sounds: &str) -> String {
    // Lexique has one sound for both o's, but French spelling shows the closed one.
    let stem = french.trim_end_matches('e').trim_end_matches(|c: char| c.is_ascii() && !"aeiouy".contains(c));
    match sounds.rsplit_once('O').filter(|_| stem.ends_with("au") || stem.ends_with('ô')) {
        Some((before, after)) => SOUNDS.apply(&format!("{before}o{after}")),
        None => SOUNDS.apply(sounds),
    }
}

/// The spellings of the words whose pronunciation the rules get wrong.
#[derive(Serialize, Deserialize)]
pub struct Orthography(#[serde(serialize_with = "super::sorted")] FxHashMap<String, String>);

impl Orthography {
    /// From words and their sounds.
    pub fn new<'a>(pronunciations: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        let exception = |(word, sounds): (&str, &str)| {
            let haitian = spelled(word, sounds);
            (haitian != spelled(word, &LETTERS.apply(word))).then(|| (word.to_owned(), haitian))
        };
        Self(pronunciations.filter_map(exception).collect())
    }

    pub fn exceptions(&self) -> usize {
        self.0.len()
    }

    /// May be empty, or several words.
    pub fn respell(&self, french: &str) -> Cow<'_, str> {
        match FUNCTION_WORDS.get(french).copied().or_else(|| self.0.get(french).map(String::as_str)) {
            Some(haitian) => haitian.into(),
            None if french.contains(['-', '\'']) => {
                french.split(['-', '\'']).map(|part| self.by_sound(part)).collect::<Vec<_>>().join(" ").into()
            }
            None => self.by_sound(french).into(),
        }
    }

    fn by_sound(&self, french: &str) -> String {
        self.0.get(french).cloned().unwrap_or_else(|| spelled(french, &LETTERS.apply(french)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_dictionary_comes_first_and_then_the_rules() {
        let orthography = Orthography::new([("femme", "fam"), ("chambre", "S@bR*")].into_iter());
        assert_eq!(orthography.exceptions(), 1);
        let french = "femme chambre problème organisation travailler réalisme besoin bouteille couleur gauche nous";
        let found: Vec<_> = french.split(' ').map(|word| orthography.respell(word)).collect();
        assert_eq!(found.join(" "), "fam chanm pwoblèm òganizasyon travaye realis bezwen boutèy koulè goch nou");
    }
}
