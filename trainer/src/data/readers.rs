//! Each source's own layout, read into plain lines.

use super::catalogue::{Format, Source};
use super::lexicon::Lexicon;
use super::prepare::Split;
use super::{french, messages};
use crate::files;
use anyhow::{Context, Result};
use calamine::{Reader, Xlsx};
use kreyon_shared::text;
use regex::{Captures, Regex};
use serde_json::Value;
use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use std::path::Path;
use std::sync::LazyLock;

pub const HAITIAN: &str = "hat";
/// Stands for a language in a list of first names.
pub const NAMES: &str = "names";

pub struct Line {
    pub language: &'static str,
    /// With `typed`, this is a marked reference.
    pub text: String,
    pub typed: Option<String>,
    pub french: Option<String>,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Text,
    /// The source itself sets it aside for testing.
    Test,
    /// A row of a list, which is not text: a common name or word stays though a test set has it too.
    Row(Split),
}

impl Line {
    pub fn new(language: &'static str, text: impl Into<String>) -> Self {
        Self { language, text: text.into(), typed: None, french: None, role: Role::Text }
    }

    pub fn row(kind: &'static str, text: impl Into<String>, split: Split) -> Self {
        Self { role: Role::Row(split), ..Self::new(kind, text) }
    }

    fn with_french(haitian: &str, french: Option<&str>) -> Self {
        Self { french: french.map(str::to_owned), ..Self::new(HAITIAN, haitian) }
    }
}

/// `corpus` is the folder of the text and labels that we wrote.
pub fn read(source: &Source, raw: &Path, corpus: &Path) -> Result<Vec<Line>> {
    let mut lines = Vec::new();
    if source.format == Format::OwnSentences {
        for path in files::tables_in(&corpus.join("sentences"))? {
            let rows = files::read_lines(&path)?;
            let rows = rows.iter().map(|row| row.split('\t').collect::<Vec<_>>());
            lines.extend(rows.map(|sides| Line::with_french(sides[0], sides.get(2).copied())));
        }
    }
    if source.format == Format::OwnLexicon {
        lines.extend(
            Lexicon::read(&corpus.join("lexicon"))?.entries.into_iter().map(|entry| Line::new(HAITIAN, entry.lemma)),
        );
    }
    if source.format == Format::Stories {
        return stories(source, raw);
    }
    for file in source.files.iter().filter(|file| file.address.is_some() || raw.join(&file.file).exists()) {
        let name = file.file.file_name().unwrap_or_default().to_string_lossy();
        let found = read_file(&source.format, &name, &file.read(raw)?, corpus);
        lines.extend(found.with_context(|| files::cannot_read(&file.file))?);
    }
    Ok(lines)
}

fn read_file(format: &Format, name: &str, bytes: &[u8], corpus: &Path) -> Result<Vec<Line>> {
    let text = || encoding_rs::UTF_8.decode(bytes).0;
    let haitian = |texts: Vec<String>| {
        texts.iter().flat_map(|text| text::lines(text)).map(|line| Line::new(HAITIAN, line)).collect()
    };
    Ok(match format {
        Format::Lines | Format::OwnLexicon | Format::OwnSentences | Format::Stories => {
            let language = ["eng", "fra"].into_iter().find(|code| name.split(['.', '_']).any(|part| part == *code));
            text::lines(&text())
                .flat_map(|line| line.split('\t'))
                .map(|cell| Line::new(language.unwrap_or(HAITIAN), cell))
                .collect()
        }
        Format::Names => text().lines().map(|name| Line::row(NAMES, name, Split::Train)).collect(),
        Format::Lexique => french::lexique(name, bytes)?,
        Format::Tagged => french::tagged(&text(), if name.contains("-dev") { Split::Dev } else { Split::Train }),
        Format::Json(keys) => {
            let mut strings = Vec::new();
            for value in serde_json::Deserializer::from_str(&text()).into_iter() {
                collect_strings(&value?, keys, keys.is_empty(), &mut strings);
            }
            haitian(strings)
        }
        Format::Sheet(heading) => haitian(column(bytes, heading)?),
        Format::BibleScript => haitian(bible_script(&text())?),
        Format::Verses => haitian(text().lines().map(respell_bible_names).collect()),
        Format::Blocks => {
            let text = text();
            let lines: Vec<&str> = text.lines().map(str::trim).collect();
            haitian(
                lines
                    .split(|line| line.is_empty())
                    .filter_map(|block| block.get(1))
                    .map(|&line| line.to_owned())
                    .collect(),
            )
        }
        Format::Treebank => {
            let sentence = |block: &str| {
                let field = |name: &str| block.lines().find_map(|line| line.strip_prefix(name));
                Some(Line::with_french(field("# text = ")?, field("# text_fr = ")))
            };
            text().split("\n\n").filter_map(sentence).collect()
        }
        Format::Tatoeba => {
            let pairs = unzip(bytes, "fra-eng/fra.txt")?;
            let sides = |pair| ["eng", "fra"].into_iter().zip(str::split(pair, '\t'));
            pairs.lines().flat_map(sides).map(|(language, text)| Line::new(language, text)).collect()
        }
        Format::Messages if name.ends_with(".zip") => messages::labelled(
            &unzip(bytes, "disaster_messages.csv")?,
            &files::read_text(&corpus.join("sms/edits.tsv"))?,
        )?,
        Format::Messages => messages::held_out(&text())?,
    })
}

/// A story's Haitian and French files share the number that their names start with.
fn stories(source: &Source, raw: &Path) -> Result<Vec<Line>> {
    let mut texts: BTreeMap<String, [String; 2]> = BTreeMap::new();
    for file in &source.files {
        let number = file.file.file_name().unwrap_or_default().to_string_lossy().chars().take(4).collect();
        let text = String::from_utf8(file.read(raw)?)?;
        let side = usize::from(text.contains("* Language: fr"));
        texts.entry(number).or_default()[side] = text;
    }
    Ok(texts.values().flat_map(|[haitian, french]| story(haitian, french)).collect())
}

fn story(haitian: &str, french: &str) -> Vec<Line> {
    fn pages(text: &str) -> Vec<&str> {
        text.split("##")
            .map(|page| page.trim_start_matches('#').trim())
            .filter(|page| !page.starts_with("* "))
            .collect()
    }
    let may_ship = |text: &str| text.contains("* License: [CC-BY]");
    let role = if may_ship(haitian) { Role::Text } else { Role::Test };
    let is_usable = pages(french).len() == pages(haitian).len() && may_ship(french) == may_ship(haitian);
    let french = pages(french).into_iter().filter(|_| is_usable).map(Some).chain(std::iter::repeat(None));
    pages(haitian)
        .into_iter()
        .zip(french)
        .map(|(page, french)| Line { role, ..Line::with_french(page, french) })
        .collect()
}

fn unzip(archive: &[u8], member: &str) -> Result<String> {
    let mut text = String::new();
    zip::ZipArchive::new(Cursor::new(archive))?.by_name(member)?.read_to_string(&mut text)?;
    Ok(text)
}

fn collect_strings(value: &Value, keys: &[String], wanted: bool, strings: &mut Vec<String>) {
    match value {
        Value::String(text) if wanted => strings.push(text.clone()),
        Value::Array(items) => items.iter().for_each(|item| collect_strings(item, keys, wanted, strings)),
        Value::Object(fields) => {
            fields.iter().for_each(|(key, item)| collect_strings(item, keys, wanted || keys.contains(key), strings))
        }
        _ => {}
    }
}

fn column(workbook: &[u8], heading: &str) -> Result<Vec<String>> {
    let sheet = Xlsx::new(Cursor::new(workbook))?.worksheet_range_at(0).context("the workbook has no sheet")??;
    let index = sheet.headers().and_then(|headings| headings.iter().position(|found| found == heading));
    let index = index.with_context(|| format!("no column is headed {heading}"))?;
    // Cells are wrapped by hand, so only a blank line ends a paragraph.
    let cells = sheet.rows().skip(1).map(|row| row[index].to_string());
    Ok(cells
        .flat_map(|cell| cell.split("\n\n").map(|paragraph| paragraph.replace('\n', " ")).collect::<Vec<_>>())
        .collect())
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

fn bible_script(script: &str) -> Result<Vec<String>> {
    static MARKUP: LazyLock<Regex> = LazyLock::new(|| pattern(r"<span>[^<]*</span>|¶|\d*\s*\(\d+:\d+\)"));
    static APOSTROPHE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)\b([mwlnyktp])'(\w)?"));
    let json = &script[script.find('{').context("no book")?..];
    let book: Value = serde_json::Deserializer::from_str(json).into_iter().next().context("no book")??;
    let mut verses = Vec::new();
    collect_strings(&book["chapters"], &[], true, &mut verses);
    let spaced =
        |found: &Captures| found.get(2).map_or(found[1].to_owned(), |next| format!("{} {}", &found[1], next.as_str()));
    Ok(verses
        .iter()
        .map(|verse| APOSTROPHE.replace_all(&MARKUP.replace_all(verse, " "), spaced).into_owned())
        .collect())
}

/// Bib Sen An leaves names in French. The common ones would otherwise teach that spelling.
fn respell_bible_names(verse: &str) -> String {
    const NAMES: &str = "Israël=Izrayèl Jésus=Jezi Moïse=Moyiz Juda=Jida Jérusalem=Jerizalèm Jacob=Jakòb \
        Joseph=Jozèf Abraham=Abraram Josué=Jozye Jourdain=Jouden Paul=Pòl Jérémie=Jeremi Manassé=Manase \
        Samuel=Samyèl Éphraïm=Efrayim Ézéchias=Ezekyas Assyrie=Lasiri Isaac=Izarak Jonathan=Jonatan \
        Jéroboam=Jewoboram Ésaü=Ezaou Aaron=Arawon Babylone=Babilòn Saül=Sayil Pierre=Pyè Jean=Jan \
        Égypte=Ejip Galilée=Galile Judée=Jide Samarie=Samari Canaan=Kanaran Benjamin=Benjamen Sion=Siyon \
        Lévi=Levi Marie=Mari Daniel=Danyèl Élie=Eli Élisée=Elize Ésaïe=Ezayi Noé=Noe Syrie=Siri Christ=Kris";
    static CAPITALISED: LazyLock<Regex> = LazyLock::new(|| pattern(r"\p{Lu}\w+"));
    let respelled = |found: &Captures| {
        let haitian = NAMES.split(' ').find_map(|pair| pair.strip_prefix(&found[0])?.strip_prefix('='));
        haitian.unwrap_or(&found[0]).to_owned()
    };
    CAPITALISED.replace_all(verse, respelled).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layouts_become_plain_lines() {
        let script = r#"var book = {"name": "X", "chapters": {"1": {"1": "<span>1</span> ¶ (3:1) M'ap ba l' sa"}}};"#;
        let cases = [
            (Format::BibleScript, script, "M ap ba l sa"),
            (Format::Verses, "Jésus ak Jeanne", "Jezi ak Jeanne"),
            (Format::Blocks, "\u{feff}\r\n\r\nhere\r\nisit\r\n\r\nthere\r\nlaba\r\n", "isit|laba"),
            (Format::Json(vec!["ht".into()]), r#"{"pairs": [{"en": "tax", "ht": "taks"}]} {"ht": "lwa"}"#, "taks|lwa"),
            (Format::Treebank, "# text = Li la.\n# text_fr = Il est là.\n1\tLi", "Li la."),
            (
                Format::Tagged,
                "1-2\tau\t_\t_\t_\t_\n1\tà\tà\tADP\t_\t_\n2\tle\tle\tDET\t_\t_\n3\tlit\tlit\tNOUN\t_\t_",
                "au/ADP+DET lit/NOUN",
            ),
        ];
        for (format, file, expected) in cases {
            let lines = read_file(&format, "file", file.as_bytes(), Path::new("")).unwrap();
            let texts: Vec<&str> = lines.iter().map(|line| line.text.trim()).collect();
            assert_eq!(texts.join("|"), expected);
        }
    }

    #[test]
    fn stories_pair_by_page_and_their_licence_decides_their_use() {
        for (licence, role) in [("CC-BY", Role::Text), ("CC-BY-NC", Role::Test)] {
            let file = |title, page| format!("# {title}\n\n##\n{page}\n\n##\n* License: [{licence}]");
            let lines = story(&file("Chat", "Li dòmi."), &file("Le chat", "Il dort."));
            let pairs: Vec<_> = lines.iter().map(|line| (&*line.text, line.french.as_deref())).collect();
            assert_eq!(pairs, [("Chat", Some("Le chat")), ("Li dòmi.", Some("Il dort."))]);
            assert!(lines.iter().all(|line| line.role == role));
        }
    }
}
