//! The entries of the Haitian lexicon, and looking a word up among them.

use crate::text::{canonical, without_accents};
use serde::{Deserialize, Serialize};

/// The most entries that one word finds.
const MAX_FOUND: usize = 6;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub lemma: String,
    pub part_of_speech: String,
    pub english: Vec<String>,
    pub french: Vec<String>,
    pub variants: Vec<String>,
}

impl Entry {
    /// From a row of lemma, part of speech, English, French and perhaps variants.
    pub fn of(cells: &[impl AsRef<str>]) -> Option<Self> {
        let cells: Vec<&str> = cells.iter().map(AsRef::as_ref).collect();
        let ([lemma, part_of_speech, english, french], variants @ ([] | [_])) = cells.split_first_chunk()? else {
            return None;
        };
        let list =
            |cell: &str| cell.split(';').map(str::trim).filter(|item| !item.is_empty()).map(str::to_owned).collect();
        Some(Self {
            lemma: (*lemma).to_owned(),
            part_of_speech: (*part_of_speech).to_owned(),
            english: list(english),
            french: list(french),
            variants: list(&variants.concat()),
        })
    }

    /// The lemma and its variants.
    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.lemma).chain(&self.variants).map(String::as_str)
    }

    /// The same, canonical.
    pub fn forms(&self) -> impl Iterator<Item = String> {
        self.spellings().map(canonical)
    }

    pub fn is_name(&self) -> bool {
        matches!(&*self.part_of_speech, "name" | "first-name")
    }
}

/// The entries for a word of Haitian, `eng` or `fra`. Without an exact match, accents and endings are forgiven.
pub fn look_up<'a>(entries: &'a [Entry], word: &str, language: &str) -> Vec<&'a Entry> {
    let terms = |entry: &'a Entry| -> Vec<&'a str> {
        match language {
            "eng" => entry.english.iter().map(String::as_str).collect(),
            "fra" => entry.french.iter().map(|gloss| gloss.trim_start_matches("se ")).collect(),
            _ => entry.spellings().collect(),
        }
    };
    let endings: &[(&str, &str)] = match language {
        "eng" => {
            &[("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ied", "y"), ("ing", ""), ("ing", "e")]
        }
        "fra" => &[
            ("s", ""),
            ("e", ""),
            ("es", ""),
            ("e", "er"),
            ("es", "er"),
            ("ee", "er"),
            ("ent", "er"),
            ("ait", "er"),
            ("ez", "er"),
            ("aux", "al"),
        ],
        _ => &[],
    };
    let word = canonical(word.trim());
    let bare = without_accents(&word);
    let stems = endings.iter().filter_map(|(ending, other)| Some(format!("{}{other}", bare.strip_suffix(ending)?)));
    let near: Vec<String> = stems.chain([bare.clone()]).collect();
    let find = |matches: &dyn Fn(String) -> bool| {
        // An entry whose first gloss it is comes first.
        let rank =
            |entry: &'a Entry| Some((terms(entry).into_iter().position(|term| matches(canonical(term)))?, entry));
        let mut found: Vec<_> = entries.iter().filter_map(rank).collect();
        found.sort_by_key(|(place, entry)| (*place, entry.is_name()));
        Some(found.into_iter().take(MAX_FOUND).map(|(_, entry)| entry).collect::<Vec<_>>())
            .filter(|all| !all.is_empty())
    };
    find(&|term| term == word).or_else(|| find(&|term| near.contains(&without_accents(&term)))).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_found_from_any_side() {
        let rows = ["te|part|past marker|passé", "tè|noun|earth; land|terre", "suiv|verb|follow|suivre|swiv"];
        let entries = rows.map(|row| Entry::of(&row.split('|').collect::<Vec<_>>()).unwrap());
        let cases = [
            ("TÈ", "hat", "tè"),
            ("té", "hat", "te tè"),
            ("swiv", "hat", "suiv"),
            ("followed", "eng", "suiv"),
            ("Terres", "fra", "tè"),
            ("te", "eng", ""),
        ];
        for (word, language, expected) in cases {
            let found: Vec<&str> = look_up(&entries, word, language).iter().map(|entry| &*entry.lemma).collect();
            assert_eq!(found.join(" "), expected);
        }
    }
}
