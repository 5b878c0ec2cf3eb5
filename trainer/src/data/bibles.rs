//! The Bibles, brought closer to today's spelling.

use super::line::{ENGLISH, HAITIAN, Line};
use super::readers::{pattern, strings};
use anyhow::{Context, Result};
use regex::{Captures, Regex};
use serde_json::Value;
use std::sync::LazyLock;

/// A book of the 1985 Bible, whose file is named by its number.
pub fn haitian_book(number: usize, script: &str) -> Result<Vec<Line>> {
    static MARKUP: LazyLock<Regex> = LazyLock::new(|| pattern(r"<span>[^<]*</span>|¶|\d*\s*\(\d+:\d+\)"));
    static APOSTROPHE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)\b([mwlnyktp])'(\w)?"));
    let json = &script[script.find('{').context("no book")?..];
    let book: Value = serde_json::Deserializer::from_str(json).into_iter().next().context("no book")??;
    let spaced =
        |found: &Captures| found.get(2).map_or(found[1].to_owned(), |next| format!("{} {}", &found[1], next.as_str()));
    let verse = |(place, text): (Vec<String>, &str)| {
        let text = MARKUP.replace_all(text, " ");
        Line::keyed(HAITIAN, APOSTROPHE.replace_all(&text, spaced), format!("{number}:{}", place.join(":")))
    };
    Ok(strings(&book["chapters"]).into_iter().map(verse).collect())
}

/// The English Bible: lines of `[chapter:verse] text` under a heading for each book.
pub fn english_books(text: &str) -> Vec<Line> {
    let verse = |book: usize, line: &str| {
        let (place, text) = line.strip_prefix('[')?.split_once(']')?;
        Some(Line::keyed(ENGLISH, text, format!("{book}:{place}")))
    };
    let books = text.split("###").enumerate();
    books.flat_map(|(book, text)| text.lines().filter_map(move |line| verse(book, line))).collect()
}

/// Bib Sen An leaves names in French. The common ones would otherwise teach that spelling.
pub fn respell_names(verse: &str) -> String {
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
