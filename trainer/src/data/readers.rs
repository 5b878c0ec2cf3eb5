//! Each source's own layout, read into plain lines.

use super::catalogue::{Format, Source};
use super::lexicon::Lexicon;
use super::line::{ENGLISH, FRENCH, HAITIAN, Line, NAMES, Role, joined, language_of};
use super::prepare::Split;
use super::{bibles, french, french_english, messages};
use crate::files;
use anyhow::{Context, Result};
use calamine::{Reader, Xlsx};
use kreyon_shared::text;
use regex::Regex;
use serde_json::Value;
use std::io::{Cursor, Read};
use std::path::Path;

/// `corpus` is the folder of the text and labels that we wrote.
pub fn read(source: &Source, raw: &Path, corpus: &Path) -> Result<Vec<Line>> {
    let mut lines = match source.format {
        Format::OwnSentences => own_sentences(&corpus.join("sentences"))?,
        Format::OwnLexicon => own_lexicon(&corpus.join("lexicon"))?,
        Format::Dialogue => return french_english::dialogue(source, raw),
        _ => Vec::new(),
    };
    for file in source.files.iter().filter(|file| file.address.is_some() || raw.join(&file.file).exists()) {
        let found = read_file(&source.format, &file.file, &file.read(raw)?, corpus);
        lines.extend(found.with_context(|| files::cannot_read(&file.file))?);
    }
    // A test set is only ever kept out, each side on its own.
    if source.usage == super::catalogue::Usage::Evaluate { Ok(lines) } else { Ok(joined(lines)) }
}

fn own_sentences(folder: &Path) -> Result<Vec<Line>> {
    let mut lines = Vec::new();
    for path in files::tables_in(folder)? {
        for row in files::read_lines(&path)? {
            let sides: Vec<&str> = row.split('\t').collect();
            lines.push(
                Line::new(HAITIAN, sides[0]).with(FRENCH, sides.get(2).copied()).with(ENGLISH, sides.get(1).copied()),
            );
        }
    }
    Ok(lines)
}

/// Each lemma as text, and each gloss as a row. First glosses come first, since they are the usual ones.
fn own_lexicon(folder: &Path) -> Result<Vec<Line>> {
    let entries = Lexicon::read(folder)?.entries;
    let mut rows = Vec::new();
    // A person keeps their name as it is written.
    for entry in entries.iter().filter(|entry| entry.part_of_speech != "first-name") {
        for (language, glosses) in [(FRENCH, &entry.french), (ENGLISH, &entry.english)] {
            let row = |gloss| Line::row(HAITIAN, &entry.lemma, Split::Train).with(language, Some(gloss));
            rows.extend(glosses.iter().filter(|gloss| !gloss.contains('(')).map(row).enumerate());
        }
    }
    rows.sort_by_key(|&(rank, _)| rank);
    let lemmas = entries.iter().map(|entry| Line::new(HAITIAN, &entry.lemma));
    Ok(lemmas.chain(rows.into_iter().map(|(_, row)| row)).collect())
}

fn read_file(format: &Format, path: &Path, bytes: &[u8], corpus: &Path) -> Result<Vec<Line>> {
    let text = || encoding_rs::UTF_8.decode(bytes).0;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let path = path.to_string_lossy();
    // A language's code stands in a file's path, and the rest of the path names the text.
    let (codes, rest): (Vec<_>, Vec<_>) = path.split(['/', '.', '_']).partition(|part| language_of(part).is_some());
    let (named, title) = (codes.last().and_then(|code| language_of(code)), rest.join("/"));
    let language = named.unwrap_or(HAITIAN);
    Ok(match format {
        Format::Lines | Format::OwnLexicon | Format::OwnSentences | Format::Dialogue => {
            let cell = |(number, cell)| Line::keyed(language, cell, format!("{title}/{number}"));
            text::lines(&text()).flat_map(|line| line.split('\t')).enumerate().map(cell).collect()
        }
        Format::AsIs => Vec::new(),
        Format::Names => text().lines().map(|name| Line::row(NAMES, name, Split::Train)).collect(),
        Format::Lexique => french::lexique(&name, bytes)?,
        Format::Tagged => french::tagged(&text(), if name.contains("-dev") { Split::Dev } else { Split::Train }),
        Format::Json => {
            let line = |(mut place, text): (Vec<String>, &str)| {
                let language = named.or_else(|| language_of(&place.pop()?))?;
                Some(Line::keyed(language, text, format!("{title}/{}", place.join("/"))))
            };
            strings(&serde_json::from_str(&text())?).into_iter().filter_map(line).collect()
        }
        Format::Copa => copa(&name, &text())?,
        Format::Sheet(headings) => sheet(bytes, headings)?,
        Format::BibleScript => match name.strip_suffix(".js") {
            Some(number) => bibles::haitian_book(number.parse()?, &text())?,
            None => bibles::english_books(&text()),
        },
        Format::Verses => text().lines().map(|verse| Line::new(HAITIAN, bibles::respell_names(verse))).collect(),
        Format::Blocks => {
            let text = text();
            let lines: Vec<&str> = text.lines().map(str::trim).collect();
            let pair = |block: &[&str]| Some(Line::new(HAITIAN, *block.get(1)?).with(ENGLISH, Some(block[0])));
            lines.split(|line| line.is_empty()).filter_map(pair).collect()
        }
        Format::Treebank => {
            let sentence = |block: &str| {
                let field = |name: &str| block.lines().find_map(|line| line.strip_prefix(name));
                Some(Line::new(HAITIAN, field("# text = ")?).with(FRENCH, field("# text_fr = ")))
            };
            text().split("\n\n").filter_map(sentence).collect()
        }
        Format::Stories => story(language, &name, &text()),
        Format::Terms => {
            let pair = |row: csv::StringRecord| {
                let mut cells = row.iter().rev();
                Some(Line::new(HAITIAN, cells.next()?).with(ENGLISH, cells.next()))
            };
            let rows = csv::Reader::from_reader(bytes).into_records().collect::<Result<Vec<_>, _>>()?;
            rows.into_iter().filter_map(pair).collect()
        }
        Format::Tatoeba => french_english::tatoeba(&unzip(bytes, "fra.txt")?),
        Format::Wiktionary => french_english::wiktionary(&text(), name.starts_with("fr")),
        Format::Xml if name.ends_with(".zip") => french_english::xml(&unzip(bytes, ".tmx")?)?,
        Format::Xml => french_english::xml(&text())?,
        Format::Messages if name.ends_with(".zip") => messages::labelled(
            &unzip(bytes, "disaster_messages.csv")?,
            &files::read_text(&corpus.join("sms/edits.tsv"))?,
        )?,
        Format::Messages => messages::held_out(&text())?,
    })
}

/// A story's files share the number that their names start with. Pages pair only under one licence, and
/// where there are as many.
fn story(language: &'static str, name: &str, text: &str) -> Vec<Line> {
    let pages = text.split("##").map(|page| page.trim_start_matches('#').trim());
    let pages: Vec<&str> = pages.filter(|page| !page.starts_with("* ")).collect();
    let may_ship = text.contains("* License: [CC-BY]");
    let role = if may_ship { Role::Text } else { Role::Test };
    let key = |page| format!("{name:.4}/{may_ship}/{page} of {}", pages.len());
    pages.iter().enumerate().map(|(page, &text)| Line { role, ..Line::keyed(language, text, key(page)) }).collect()
}

/// XCOPA's Haitian items, or the English ones that they translate.
fn copa(name: &str, text: &str) -> Result<Vec<Line>> {
    let mut lines = Vec::new();
    if name.ends_with(".xml") {
        let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        for item in roxmltree::Document::parse_with_options(text, options)?.root_element().children() {
            let (id, texts) =
                (item.attribute("id").unwrap_or_default(), item.children().filter(|node| node.is_element()));
            let line = |(at, text)| Line::keyed(ENGLISH, text, format!("{id}/{at}"));
            lines.extend(texts.map(|node| node.text().unwrap_or_default()).enumerate().map(line));
        }
        return Ok(lines);
    }
    let first_id = if name.starts_with("test") { 501 } else { 401 };
    for (id, item) in (first_id..).zip(serde_json::Deserializer::from_str(text).into_iter::<Value>()) {
        let item = item?;
        let texts = ["premise", "choice1", "choice2"].map(|field| item[field].as_str().unwrap_or_default());
        lines.extend(texts.into_iter().enumerate().map(|(at, text)| Line::keyed(HAITIAN, text, format!("{id}/{at}"))));
    }
    Ok(lines)
}

/// The first member whose name has this ending.
fn unzip(archive: &[u8], ending: &str) -> Result<String> {
    let mut archive = zip::ZipArchive::new(Cursor::new(archive))?;
    for index in 0..archive.len() {
        let mut member = archive.by_index(index)?;
        if member.name_raw().ends_with(ending.as_bytes()) {
            let mut text = String::new();
            member.read_to_string(&mut text)?;
            return Ok(text);
        }
    }
    anyhow::bail!("the archive has no {ending}")
}

/// Each string, with the keys and indices that lead to it.
pub fn strings(value: &Value) -> Vec<(Vec<String>, &str)> {
    let children: Vec<(String, &Value)> = match value {
        Value::String(text) => return vec![(Vec::new(), text)],
        Value::Array(items) => items.iter().enumerate().map(|(at, item)| (at.to_string(), item)).collect(),
        Value::Object(fields) => fields.iter().map(|(key, item)| (key.clone(), item)).collect(),
        _ => Vec::new(),
    };
    let mut found = Vec::new();
    for (key, child) in children {
        found.extend(strings(child).into_iter().map(|(place, text)| ([vec![key.clone()], place].concat(), text)));
    }
    found
}

fn sheet(workbook: &[u8], headings: &[String; 2]) -> Result<Vec<Line>> {
    let sheet = Xlsx::new(Cursor::new(workbook))?.worksheet_range_at(0).context("the workbook has no sheet")??;
    let mut lines = Vec::new();
    for (language, heading) in [HAITIAN, ENGLISH].into_iter().zip(headings) {
        let column = sheet.headers().and_then(|headings| headings.iter().position(|found| found == heading));
        let column = column.with_context(|| format!("no column is headed {heading}"))?;
        for (row, cells) in sheet.rows().enumerate().skip(1) {
            // Cells are wrapped by hand, so only a blank line ends a paragraph.
            let cell = cells[column].to_string();
            let paragraphs = cell.trim().split("\n\n");
            let key = |at| format!("{row}/{at} of {}", paragraphs.clone().count());
            lines.extend(paragraphs.clone().enumerate().map(|(at, text)| Line::keyed(language, text, key(at))));
        }
    }
    Ok(lines)
}

pub fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Lines are apart by `|`, and their sides by `=`.
    fn read_all(format: &Format, files: &[(&str, &str)]) -> String {
        let read = |(path, text): &(&str, &str)| read_file(format, Path::new(path), text.as_bytes(), Path::new(""));
        let lines = joined(files.iter().flat_map(|file| read(file).unwrap()).collect());
        let sides = |line: &Line| {
            let all = std::iter::once(&line.text).chain(line.translations.iter().map(|side| &side.1));
            all.map(|side| side.trim()).collect::<Vec<_>>().join("=")
        };
        lines.iter().map(sides).collect::<Vec<_>>().join("|")
    }

    #[test]
    fn layouts_become_lines_with_their_translations() {
        let script = r#"var book = {"name": "X", "chapters": {"1": {"2": "<span>1</span> ¶ (3:1) M'ap ba l' sa"}}};"#;
        let tagged = "1-2\tau\t_\t_\t_\t_\n1\tà\tà\tADP\t_\t_\n2\tle\tle\tDET\t_\t_\n3\tlit\tlit\tNOUN\t_\t_";
        let copa = ("copa.xml", r#"<all><item id="401"><p>A</p><a1>B</a1><a2>C</a2></item></all>"#);
        type Files<'a> = &'a [(&'a str, &'a str)];
        let cases: [(Format, Files, &str); 11] = [
            (
                Format::BibleScript,
                &[("01.js", script), ("BSB", "### G\n[1:1] No\n[1:2] I give")],
                "M ap ba l sa=I give",
            ),
            (Format::Verses, &[("a", "Jésus ak Jeanne")], "Jezi ak Jeanne"),
            (Format::Blocks, &[("a", "\u{feff}\r\n\r\nhere\r\nisit\r\n\r\nthere\r\nlaba\r\n")], "isit=here|laba=there"),
            (Format::Lines, &[("a.en", "yes\nno"), ("b.en", "so"), ("a.fr", "oui\nnon")], "oui=yes|non=no"),
            (Format::Json, &[("a", r#"{"pairs": [{"en": "tax", "ht": "taks", "by": "x"}]}"#)], "taks=tax"),
            (Format::Json, &[("en/a", r#"{"k": "law", "l": "x"}"#), ("ht/a", r#"{"k": "lwa"}"#)], "lwa=law"),
            (Format::Copa, &[copa, ("val", r#"{"premise": "a", "choice1": "b", "choice2": "c"}"#)], "a=A|b=B|c=C"),
            (Format::Treebank, &[("a", "# text = Li la.\n# text_fr = Il est là.\n1\tLi")], "Li la.=Il est là."),
            (Format::Tagged, &[("a", tagged)], "au/ADP+DET lit/NOUN"),
            (Format::Xml, &[("a", "<d><c><en>It' s <b>so</b></en><fr>Oui</fr></c></d>")], "Oui=It's so"),
            (Format::Wiktionary, &[("fr-en", "brumer {v} [impersonal] :: to fog (a, b), to be foggy")], "brumer=fog"),
        ];
        for (format, files, expected) in cases {
            assert_eq!(read_all(&format, files), expected);
        }
    }

    #[test]
    fn stories_pair_by_page_and_their_licence_decides_their_use() {
        let file = |title, page, licence| format!("# {title}\n\n##\n{page}\n\n##\n* License: [{licence}]");
        let haitian = file("Chat", "Li dòmi.", "CC-BY");
        for (licence, expected) in [("CC-BY", "Chat=Le chat|Li dòmi.=Il dort."), ("CC-BY-NC", "Chat|Li dòmi.")] {
            let french = file("Le chat", "Il dort.", licence);
            assert_eq!(read_all(&Format::Stories, &[("ht/0001_a", &haitian), ("fr/0001_b", &french)]), expected);
            assert_eq!(story(FRENCH, "0001", &french)[0].role == Role::Test, licence == "CC-BY-NC");
        }
    }
}
