//! What must hold for any file.

use kreyon_shared::documents::{Columns, Document, Format};
use kreyon_shared::translation::{Sentence, sentences};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const PARTS: [&str; 39] = [
    "mo",
    "mo",
    "mo fè",
    " ",
    " ",
    "\n",
    "\n",
    "\r\n",
    "\n\n",
    "*",
    "**",
    "_",
    "`",
    "[",
    "]",
    "](a)",
    "> ",
    "- ",
    "# ",
    "|",
    "\\",
    "&amp;",
    "<i>",
    "</i>",
    "{\\a}",
    "\"",
    ",",
    ";",
    ".",
    "1",
    "0 --> 1",
    "    ",
    "\u{f0000}",
    "$",
    "{{",
    "}}",
    "<code>",
    "</code>",
    "![",
];

/// A translator that changes one word.
fn translated(text: &str) -> Vec<Sentence> {
    let sentence = |span: std::ops::Range<usize>| Sentence {
        text: text[span.clone()].replace("mo", "word"),
        span,
        confidence: 1.0,
        is_doubtful: false,
    };
    sentences(text).into_iter().map(sentence).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn translating_loses_nothing(parts in prop::collection::vec(prop::sample::select(&PARTS[..]), 0..25)) {
        let source = parts.concat();
        let table = Format::Table(Columns::Picked { columns: vec![0, 1], has_header: false });
        for format in [Format::Text, Format::Markdown, Format::Subtitles, table] {
            let Ok(mut document) = Document::read(source.as_bytes(), &format, None) else { continue };
            prop_assert_eq!(document.text(), source.clone());
            document.translate(document.texts_to_translate().iter().map(|text| translated(text)).collect());
            // Text may cross a mark, and a cell may gain quotes.
            let letters = |text: &str| {
                let mut letters: Vec<char> = text.replace("word", "mo").chars().filter(|c| !c.is_whitespace() && *c != '"').collect();
                letters.sort_unstable();
                letters
            };
            prop_assert_eq!(letters(&document.text()), letters(&source), "{:?}: {:?}", format, document.text());
        }
    }
}
