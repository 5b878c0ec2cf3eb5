//! The sources of French with its English.

use super::catalogue::Source;
use super::line::{ENGLISH, FRENCH, Line, language_of};
use super::prepare::Split;
use super::readers::pattern;
use anyhow::{Context, Result};
use regex::Regex;
use roxmltree::{Document, NS_XML_URI, Node};
use std::path::Path;
use std::sync::LazyLock;

/// A longer gloss is a definition.
const MAX_GLOSS_WORDS: usize = 2;

fn pair(french: &str, english: &str) -> Line {
    Line::new(FRENCH, french).with(ENGLISH, Some(english))
}

pub fn tatoeba(table: &str) -> Vec<Line> {
    let row = |row: &str| {
        let mut cells = row.split('\t');
        cells.next().zip(cells.next()).map(|(english, french)| pair(french, english))
    };
    table.lines().filter_map(row).collect()
}

/// A side is an element that has its language as its name or as `xml:lang`.
pub fn xml(text: &str) -> Result<Vec<Line>> {
    let side = |parent: Node, language| {
        let is_side = |node: &Node| {
            language_of(node.attribute((NS_XML_URI, "lang")).unwrap_or(node.tag_name().name())) == Some(language)
        };
        let texts = parent.children().find(is_side)?.descendants().filter(Node::is_text);
        Some(texts.filter_map(|node| node.text()).collect::<String>())
    };
    // Europarl has a space in `it' s`.
    let sides = |node| Some(pair(&side(node, FRENCH)?, &side(node, ENGLISH)?.replace("' s ", "'s ")));
    Ok(Document::parse(text)?.descendants().filter_map(sides).collect())
}

/// For each direction, a filter marks the original turns that the references leave out.
pub fn dialogue(source: &Source, raw: &Path) -> Result<Vec<Line>> {
    let mut lines = Vec::new();
    for direction in ["fr2en", "en2fr"] {
        let read = |ending: &str| -> Result<String> {
            let name = format!("{direction}.{ending}");
            let file = source.files.iter().find(|file| file.file.to_string_lossy().ends_with(&name));
            Ok(String::from_utf8(file.with_context(|| format!("`{}` lacks {name}", source.name))?.read(raw)?)?)
        };
        let (turns, filter, references) = (read("orig")?, read("eval-filter")?, read("ref")?);
        let kept = turns.lines().zip(filter.lines()).filter(|(_, mark)| mark.is_empty());
        let sides =
            |((turn, _), reference)| if direction == "fr2en" { pair(turn, reference) } else { pair(reference, turn) };
        lines.extend(kept.zip(references.lines()).map(sides));
    }
    Ok(lines)
}

/// Rows of `headword {part of speech} notes :: glosses`, of which the first gloss is taken.
pub fn wiktionary(text: &str, is_from_french: bool) -> Vec<Line> {
    static NOTE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\([^)]*\)|\[[^\]]*\]|\{[^}]*\}"));
    let row = |row: &str| {
        let (head, glosses) = row.split_once(" :: ").filter(|_| !row.starts_with('#'))?;
        let glosses = NOTE.replace_all(glosses, "");
        let gloss = glosses.split([',', ';']).next()?.trim();
        let gloss = ["to ", "a ", "an ", "the "].iter().find_map(|word| gloss.strip_prefix(word)).unwrap_or(gloss);
        let head = head.split(" {").next()?;
        let line = if is_from_french { pair(head, gloss) } else { pair(gloss, head) };
        let is_short = (1..=MAX_GLOSS_WORDS).contains(&gloss.split_whitespace().count());
        is_short.then_some(Line { role: super::line::Role::Row(Split::Train), ..line })
    };
    text.lines().filter_map(row).collect()
}
