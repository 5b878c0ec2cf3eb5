//! Raw sources to clean, split corpora that share nothing with any dev or test set.

use super::catalogue::{Catalogue, Format, Source, Usage};
use super::labelled::Reference;
use super::line::{HAITIAN, Line, Role};
use super::overlap::{Fingerprint, HeldOut};
use super::readers;
use crate::files;
use anyhow::{Context, Result, ensure};
use kreyon_shared::text::{is_invisible, single_spaced};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;

pub use super::french::{PARTS, SOUNDS, TAGGED};
pub use super::line::NAMES as FIRST_NAMES;
/// The kind of file that holds `typed<TAB>marked reference`.
pub const PAIRS: &str = "pairs";
/// One line in this many goes to the dev split.
const DEV_ONE_IN: u16 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Split {
    Train,
    Dev,
}

#[derive(Default)]
pub struct Tally {
    pub train: usize,
    pub dev: usize,
    pub duplicates: usize,
    pub near_held_out: usize,
}

/// The folder of prepared corpora: `SOURCE/{train,dev}.KIND.txt`, where a kind is mostly a language,
/// or two such as `hat-fra` with a tab between their sides.
pub struct Prepared(pub PathBuf);

/// The split depends on the text alone, so a line stays where it is as a source grows.
pub fn split_of(line: &str) -> Split {
    let digest = Sha256::digest(Fingerprint::of(line).letters());
    if u16::from_le_bytes([digest[0], digest[1]]).is_multiple_of(DEV_ONE_IN) { Split::Dev } else { Split::Train }
}

impl Prepared {
    fn path(&self, source: &str, split: Split, kind: &str) -> PathBuf {
        let split = if split == Split::Train { "train" } else { "dev" };
        self.0.join(source).join(format!("{split}.{kind}.txt"))
    }

    /// The catalogue entry that a source was prepared under.
    pub fn source(&self, name: &str) -> Result<Source> {
        let path = self.0.join(name).join("source.toml");
        ensure!(
            path.exists(),
            "`{name}` is not in {}; run `kreyon data fetch` and `kreyon data prepare`",
            self.0.display()
        );
        toml::from_str(&files::read_text(&path)?).with_context(|| files::cannot_read(&path))
    }

    /// Empty if the source has no lines of this kind.
    pub fn lines(&self, source: &str, split: Split, kind: &str) -> Result<Vec<String>> {
        let path = self.path(source, split, kind);
        if path.exists() { files::read_lines(&path) } else { Ok(Vec::new()) }
    }

    /// The lines that a source has in both languages, with the sides in that order.
    pub fn pairs(&self, source: &str, split: Split, [first, second]: [&str; 2]) -> Result<Vec<[String; 2]>> {
        let read = |kind: String| -> Result<Vec<[String; 2]>> {
            let sides = |line: &String| line.split_once('\t').map(|sides| [sides.0.to_owned(), sides.1.to_owned()]);
            Ok(self.lines(source, split, &kind)?.iter().filter_map(sides).collect())
        };
        let swapped = read(format!("{second}-{first}"))?.into_iter().map(|[second, first]| [first, second]);
        Ok(read(format!("{first}-{second}"))?.into_iter().chain(swapped).collect())
    }

    /// Prepares the `chosen` sources. Every source that holds lines out is read, chosen or not.
    pub fn prepare(
        &self,
        catalogue: &Catalogue,
        chosen: &[&Source],
        raw: &Path,
        corpus: &Path,
    ) -> Result<Vec<(String, Tally)>> {
        let is_chosen = |source: &Source| {
            source.usage != Usage::Evaluate
                && source.format != Format::AsIs
                && chosen.iter().any(|other| other.name == source.name)
        };
        let holds_out = |source: &Source| {
            source.usage == Usage::Evaluate || matches!(source.format, Format::Messages | Format::Stories)
        };
        let mut held_out = HeldOut::default();
        let mut sources = Vec::new();
        for source in catalogue.sources.iter().filter(|source| is_chosen(source) || holds_out(source)) {
            let mut lines = Vec::new();
            for line in readers::read(source, raw, corpus)?.into_par_iter().map(tidied).collect::<Vec<_>>() {
                let is_test = line.role == Role::Test || source.usage == Usage::Evaluate;
                if let Role::Row(split) = line.role {
                    lines.push((split, line));
                } else if is_test || is_prose(&line.text, line.typed.is_some()) {
                    // Other languages only ever help, so nothing is validated on them.
                    let split = if line.language == HAITIAN { split_of(&line.text) } else { Split::Train };
                    if is_test || split == Split::Dev {
                        fingerprints(&line).for_each(|fingerprint| held_out.add(&fingerprint));
                    }
                    lines.extend((!is_test).then_some((split, line)));
                }
            }
            sources.extend(is_chosen(source).then_some((source, lines)));
        }

        let mut seen = FxHashSet::default();
        let write = |(source, lines): (&Source, Vec<(Split, Line)>)| {
            let is_near = |(split, line): &(Split, Line)| {
                *split == Split::Train
                    && line.role == Role::Text
                    && fingerprints(line).any(|print| held_out.resembles(&print))
            };
            let near: Vec<bool> = lines.par_iter().map(is_near).collect();
            let mut tally = Tally::default();
            let mut kept = Vec::new();
            for ((split, line), near) in lines.into_iter().zip(near) {
                if near {
                    tally.near_held_out += 1;
                } else if !seen.insert((line.language, identity(&line))) {
                    tally.duplicates += 1;
                } else {
                    *(if split == Split::Train { &mut tally.train } else { &mut tally.dev }) += 1;
                    kept.push((split, line));
                }
            }
            self.write(source, kept)?;
            Ok((source.name.clone(), tally))
        };
        sources.into_iter().map(write).collect()
    }

    fn write(&self, source: &Source, lines: Vec<(Split, Line)>) -> Result<()> {
        let mut texts: BTreeMap<String, [String; 2]> = BTreeMap::new();
        let mut add = |kind: &str, split: Split, sides: &[&str]| {
            texts.entry(kind.to_owned()).or_default()[split as usize].extend([&sides.join("\t"), "\n"]);
        };
        for (split, Line { language, mut text, typed, translations, role, .. }) in lines {
            if let Some(typed) = typed {
                add(PAIRS, split, &[&typed, &text]);
                text = Reference::parse(&text).without_people();
            }
            let sides: Vec<_> = std::iter::once((language, text)).chain(translations).collect();
            for (at, (side, text)) in sides.iter().enumerate() {
                let is_running_text = role == Role::Text && (at == 0 || language != HAITIAN);
                if is_running_text || sides.len() == 1 {
                    add(side, split, &[text]);
                }
                sides[at + 1..].iter().for_each(|other| add(&format!("{side}-{}", other.0), split, &[text, &other.1]));
            }
        }
        for (kind, [train, dev]) in texts {
            files::write_atomically(&self.path(&source.name, Split::Train, &kind), train.as_bytes())?;
            files::write_atomically(&self.path(&source.name, Split::Dev, &kind), dev.as_bytes())?;
        }
        files::write_atomically(&self.0.join(&source.name).join("source.toml"), toml::to_string(source)?.as_bytes())
    }
}

/// Equal for duplicates.
fn identity(line: &Line) -> String {
    match line.role {
        Role::Row(_) => format!("{}{:?}", line.text, line.translations),
        _ => Fingerprint::of(line.typed.as_ref().unwrap_or(&line.text)).letters(),
    }
}

fn fingerprints(line: &Line) -> impl Iterator<Item = Fingerprint> {
    let translations = line.translations.iter().map(|(_, text)| text);
    std::iter::once(&line.text).chain(&line.typed).chain(translations).map(|text| Fingerprint::of(text))
}

fn tidied(line: Line) -> Line {
    let translations = line.translations.iter().map(|(language, text)| (*language, tidy(text)));
    let translations = translations.filter(|(_, text)| is_prose(text, false)).collect();
    Line { text: tidy(&line.text), typed: line.typed.as_deref().map(tidy), translations, ..line }
}

fn tidy(text: &str) -> String {
    let composed: String = text.nfc().filter(|&c| !is_invisible(c)).collect();
    single_spaced(&composed)
}

/// Not a template, markup or damaged text.
fn is_prose(text: &str, is_marked: bool) -> bool {
    let is_markup = !is_marked && (text.contains(['{', '}', '<', '>', '*', '|', '_']) || text.starts_with('%'));
    text.contains(char::is_alphabetic) && !text.contains('\u{fffd}') && !is_markup
}
