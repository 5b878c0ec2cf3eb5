//! The lexicon folder: entries by letter, places, and three small lists.

use crate::files;
use anyhow::{Result, bail};
use kreyon_shared::text::canonical;
use std::path::Path;

/// A `first-name` is a name that many living people bear too.
pub const PARTS_OF_SPEECH: [&str; 13] =
    ["noun", "verb", "adj", "adv", "pron", "det", "prep", "conj", "num", "intj", "part", "name", "first-name"];

pub struct Entry {
    pub lemma: String,
    pub part_of_speech: String,
    pub english: Vec<String>,
    pub french: Vec<String>,
    pub variants: Vec<String>,
}

#[derive(Default)]
pub struct Lexicon {
    pub entries: Vec<Entry>,
    /// Pairs of what is typed and its official spelling.
    pub abbreviations: Vec<(String, String)>,
    pub older: Vec<(String, String)>,
    /// Phrases that are right both apart and joined.
    pub either_spacing: Vec<String>,
}

impl Entry {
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

impl Lexicon {
    pub fn read(folder: &Path) -> Result<Self> {
        let mut lexicon = Self::default();
        let list =
            |cell: &str| cell.split(';').map(str::trim).filter(|item| !item.is_empty()).map(str::to_owned).collect();
        for path in files::tables_in(folder)? {
            let name = path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
            for line in files::read_lines(&path)? {
                match (name, &files::cells(&line)[..]) {
                    ("abbreviations", [typed, official]) => {
                        lexicon.abbreviations.push((canonical(typed), canonical(official)))
                    }
                    ("older", [typed, official]) => lexicon.older.push((canonical(typed), canonical(official))),
                    ("spacing", [phrase]) => lexicon.either_spacing.push(canonical(phrase)),
                    (_, [lemma, part_of_speech, english, french, variants @ ..]) if variants.len() <= 1 => {
                        lexicon.entries.push(Entry {
                            lemma: lemma.clone(),
                            part_of_speech: part_of_speech.clone(),
                            english: list(english),
                            french: list(french),
                            variants: list(&variants.concat()),
                        });
                    }
                    _ => bail!("{}: wrong number of tab-separated columns in `{line}`", path.display()),
                }
            }
        }
        Ok(lexicon)
    }
}

/// Whether a canonical word uses only the official alphabet, with w and not r before a rounded vowel.
pub fn is_officially_spelled(word: &str) -> bool {
    let plain = word.replace("ch", "s").replace("ou", "o").replace("ui", "i");
    let doubles = plain.as_bytes().windows(2).any(|pair| pair[0] == pair[1] && b"bdfgjklprstvz".contains(&pair[0]));
    plain.chars().all(|c| "abdefghijklmnoprstvwyzèòà-".contains(c))
        && !plain.contains("ro")
        && !plain.contains("rò")
        && !doubles
}
