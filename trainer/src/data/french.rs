//! The French dictionary and treebank, read into rows whose cells spaces separate.

use super::line::Line;
use super::prepare::Split;
use anyhow::Result;
use std::io::Read;

/// The kinds of file: `form part frequency`, `form sounds`, and a sentence of `form/TAG`.
pub const PARTS: &str = "parts";
pub const SOUNDS: &str = "sounds";
pub const TAGGED: &str = "tagged";

pub fn lexique(name: &str, bytes: &[u8]) -> Result<Vec<Line>> {
    if name.ends_with(".gz") {
        let mut table = Vec::new();
        flate2::read::GzDecoder::new(bytes).read_to_end(&mut table)?;
        let table = encoding_rs::WINDOWS_1252.decode(&table).0;
        let rows = table.lines().skip(1).filter(|row| !row.contains(' '));
        return Ok(rows.map(|row| Line::row(SOUNDS, row, Split::Train)).collect());
    }
    let mut database = rusqlite::Connection::open_in_memory()?;
    database.deserialize_read_exact(rusqlite::MAIN_DB, bytes, bytes.len(), true)?;
    let mut query =
        database.prepare("SELECT ortho || ' ' || cgram || ' ' || freq FROM Lexique WHERE ortho NOT LIKE '% %'")?;
    let rows = query.query_map([], |row| Ok(Line::row(PARTS, row.get::<_, String>(0)?, Split::Train)))?;
    Ok(rows.collect::<Result<_, _>>()?)
}

/// A treebank's sentences as they are written, so `au` is one token. Verbs are tagged by their form.
pub fn tagged(treebank: &str, split: Split) -> Vec<Line> {
    let sentence = |block: &str| {
        let mut words = Vec::new();
        let mut rows = block.lines().map(|row| row.split('\t').collect::<Vec<_>>());
        while let Some(row) = rows.next() {
            let [id, form, _, part, _, features, ..] = row[..] else { continue };
            let has = |feature| features.contains(feature);
            let tag = match part {
                _ if id.contains('-') => match rows.nth(1) {
                    Some(second) if second.get(3) == Some(&"DET") => "ADP+DET",
                    _ => "REL",
                },
                "VERB" | "AUX" if has("VerbForm=Inf") => "INF",
                "VERB" | "AUX" if has("VerbForm=Fin") => "FIN",
                "VERB" | "AUX" if has("Tense=Pres") => "GER",
                "VERB" | "AUX" => "PART",
                "PRON" if has("PronType=Rel") => "REL",
                _ => part,
            };
            words.push(format!("{}/{tag}", form.replace(' ', "")));
        }
        (!words.is_empty()).then(|| Line::row(TAGGED, words.join(" "), split))
    };
    treebank.split("\n\n").filter_map(sentence).collect()
}
