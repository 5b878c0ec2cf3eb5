//! The lexicon folder: entries by letter, places, and three small lists.

use crate::files;
use anyhow::{Context, Result};
pub use kreyon_shared::lexicon::Entry;
use kreyon_shared::text::canonical;
use std::path::Path;

/// A `first-name` is a name that many living people bear too.
pub const PARTS_OF_SPEECH: [&str; 13] =
    ["noun", "verb", "adj", "adv", "pron", "det", "prep", "conj", "num", "intj", "part", "name", "first-name"];

#[derive(Default)]
pub struct Lexicon {
    pub entries: Vec<Entry>,
    /// Pairs of what is typed and its official spelling.
    pub abbreviations: Vec<(String, String)>,
    pub older: Vec<(String, String)>,
    /// Phrases that are right both apart and joined.
    pub either_spacing: Vec<String>,
}

impl Lexicon {
    pub fn read(folder: &Path) -> Result<Self> {
        let mut lexicon = Self::default();
        for path in files::tables_in(folder)? {
            let name = path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
            for line in files::read_lines(&path)? {
                match (name, &files::cells(&line)[..]) {
                    ("abbreviations", [typed, official]) => {
                        lexicon.abbreviations.push((canonical(typed), canonical(official)))
                    }
                    ("older", [typed, official]) => lexicon.older.push((canonical(typed), canonical(official))),
                    ("spacing", [phrase]) => lexicon.either_spacing.push(canonical(phrase)),
                    (_, cells) => {
                        let fault = || format!("{}: wrong number of tab-separated columns in `{line}`", path.display());
                        lexicon.entries.push(Entry::of(cells).with_context(fault)?);
                    }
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
