//! Error reduction: the share of word errors that normalizing removes, net of those that it adds.

use crate::spelling::align;
use anyhow::{Result, ensure};
use kreyon_shared::spelling::{Correction, Normalizer, Reason, SpellingModel};
use kreyon_shared::text;
use regex::Regex;
use serde::Serialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;

/// A header may stand this far down, below a title.
const HEADER_ROWS: usize = 10;
/// Comparing words is quadratic in a text.
const MAX_TEXT_BYTES: usize = 4000;

/// Spellings that the authorities accept side by side, each scored as the first of its line.
/// The last four are places, which the SMS references leave as typed.
const EQUIVALENT: [&str; 18] = [
    "silvouplè|sil vou plè|si l vou plè|souple|souplè|siltouplè|silteplè",
    "djòb|dyòb",
    "poukisa|pou ki sa|pou kisa|pouki sa",
    "kisa|ki sa",
    "kijan|ki jan",
    "kikote|ki kote",
    "kilè|ki lè",
    "kibò|ki bò",
    "konsa|kon sa",
    "timoun|ti moun",
    "kounyeya|kounye a|kounyea",
    "jodiya|jodi a|jodia",
    "tranblemanntè|tranbleman tè|tranblemann tè|tranblemandtè|tranbleman d tè",
    "jiskaprezan|jiska prezan",
    "pòtoprens|potoprens",
    "leyogàn|leyogan",
    "jakmèl|jakmel",
    "lwès|lwes",
];

#[derive(Default, Serialize)]
pub struct Report {
    pub words: usize,
    pub errors_before: usize,
    pub errors_after: usize,
    /// By the reason that the normalizer gave, or for `left` by what the difference shows.
    pub kinds: BTreeMap<&'static str, Kind>,
    /// Each remaining difference: the output's words and the reference's.
    #[serde(skip)]
    pub differences: Vec<(String, String)>,
}

#[derive(Default, Serialize)]
pub struct Kind {
    pub edits: usize,
    pub helped: usize,
    pub harmed: usize,
    pub left: usize,
}

/// Lower-case words. An apostrophe or hyphen inside a word counts; other punctuation does not.
fn words(text: &str) -> Vec<String> {
    static WORD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[\p{L}\p{N}_]+(?:['-][\p{L}\p{N}_]+)*").expect("valid"));
    static VARIANTS: LazyLock<Vec<(Vec<&str>, &str)>> = LazyLock::new(|| {
        let variants = |line: &&'static str| {
            line.split_once('|')
                .map(|(first, others)| others.split('|').map(move |other| (other.split(' ').collect(), first)))
        };
        EQUIVALENT.iter().filter_map(variants).flatten().collect()
    });
    let text = text.nfc().collect::<String>().to_lowercase().replace('’', "'");
    let found: Vec<&str> = WORD.find_iter(&text).map(|word| word.as_str()).collect();
    let (mut rest, mut words) = (&found[..], Vec::new());
    while let Some(&word) = rest.first() {
        let variant =
            VARIANTS.iter().filter(|(variant, _)| rest.starts_with(variant)).max_by_key(|(variant, _)| variant.len());
        words.push(variant.map_or(word, |(_, first)| first).to_owned());
        rest = &rest[variant.map_or(1, |(variant, _)| variant.len())..];
    }
    words
}

/// Lines of `typed<TAB>reference`. A header row with those two names may put them among other columns.
pub fn parse_pairs(table: &str) -> Result<Vec<(&str, &str)>> {
    let filled = text::lines(table).zip(1..).filter(|(line, _)| !line.trim().is_empty());
    let rows: Vec<(Vec<&str>, usize)> = filled.map(|(line, number)| (line.split('\t').collect(), number)).collect();
    let header = rows.iter().take(HEADER_ROWS).enumerate().find_map(|(at, (cells, _))| {
        let column = |name: &str| cells.iter().position(|cell| words(cell) == [name]);
        Some((at + 1, column("typed")?, column("reference")?, cells.len()))
    });
    let (first_row, typed, reference, width) = header.unwrap_or((0, 0, 1, 2));
    let mut pairs = Vec::new();
    for (cells, number) in &rows[first_row..] {
        let fits = cells.len() > typed.max(reference) && cells.iter().skip(width).all(|cell| cell.trim().is_empty());
        ensure!(
            fits,
            "line {number}: expected the typed text, one tab, and its reference, or a header that names `typed` and `reference`"
        );
        let (typed, reference) = (cells[typed], cells[reference]);
        ensure!(
            typed.len().max(reference.len()) <= MAX_TEXT_BYTES,
            "line {number}: a text is over {MAX_TEXT_BYTES} bytes"
        );
        pairs.push((typed, reference));
    }
    ensure!(pairs.iter().any(|(_, reference)| !words(reference).is_empty()), "there is no reference text");
    Ok(pairs)
}

impl Report {
    /// The typed texts are normalized as the lines of one file.
    pub fn measure(model: &SpellingModel, pairs: &[(&str, &str)]) -> Self {
        let mut normalizer = Normalizer::new(model);
        let mut report = Self::default();
        for (typed, reference) in pairs {
            report.add(typed, &normalizer.correct_more(typed), &words(reference));
        }
        report
    }

    /// `None` if the typed text had no errors.
    pub fn error_reduction(&self) -> Option<f64> {
        (self.errors_before > 0).then(|| 1.0 - self.errors_after as f64 / self.errors_before as f64)
    }

    fn add(&mut self, typed: &str, correction: &Correction, reference: &Vec<String>) {
        let errors = |text: &str| strsim::generic_levenshtein(&words(text), reference);
        let (before, output) = (errors(typed), correction.apply(typed));
        self.words += reference.len();
        self.errors_before += before;
        self.errors_after += errors(&output);
        for edit in &correction.edits {
            let alone = errors(&Correction { edits: vec![edit.clone()], ..Correction::default() }.apply(typed));
            let kind = self.kinds.entry(edit.reason.name()).or_default();
            kind.edits += 1;
            kind.helped += usize::from(alone < before);
            kind.harmed += usize::from(alone > before);
        }
        let output = words(&output);
        let [found, wanted] = [&output, reference].map(|words| words.iter().map(String::as_str).collect::<Vec<_>>());
        for piece in align::pieces(&found, &wanted).into_iter().filter(|piece| piece.typed != piece.intended) {
            let kind = Reason::evident(&piece.typed, &piece.intended).map_or("other letters", Reason::name);
            self.kinds.entry(kind).or_default().left += 1;
            self.differences.push((piece.typed, piece.intended));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_ignore_case_punctuation_and_accepted_spacing() {
        assert_eq!(
            words("Pou ki sa, M’ap ede-l ? Ti moun - SOUPLE"),
            ["poukisa", "m'ap", "ede-l", "timoun", "silvouplè"]
        );
    }
}
