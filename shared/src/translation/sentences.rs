//! Cuts a text into what is translated at one go.

use crate::text::{self, Span};

/// A longer sentence is cut before it is even read, so that text without full stops streams too.
const MAX_BYTES: usize = 2000;
/// A full stop after one of these ends no sentence.
const ABBREVIATIONS: [&str; 16] =
    ["mr", "mrs", "ms", "dr", "prof", "st", "ste", "jr", "sr", "mt", "vs", "mme", "mlle", "mgr", "av", "apr"];

/// Unlike scoring, translation suffers from a cut in the wrong place more than from a missed one.
pub fn sentences(text: &str) -> Vec<Span> {
    let mut sentences: Vec<Span> = Vec::new();
    for cell in text::lines(text).flat_map(|line| line.split('\t')) {
        let mut last_word = None;
        for words in text::sentences(cell) {
            let (first, last) = (&words[0], &words[words.len() - 1]);
            let span = text::span_of(text, &cell[first.start..last.end]);
            let has_capitals = |word: &str| word.contains(char::is_uppercase);
            let goes_on = |earlier: &Span| {
                let starts_small = cell[first.clone()].starts_with(|c: char| c.is_lowercase() || c.is_numeric());
                last_word
                    .is_some_and(|word| is_abbreviation(word) || (starts_small && has_capitals(&text[earlier.clone()])))
            };
            match sentences.last_mut() {
                Some(earlier) if goes_on(earlier) => earlier.end = span.end,
                Some(earlier) if last_word.is_some() => {
                    // A lone dash opens the next speaker's turn.
                    let turn = text[earlier.clone()].strip_suffix(['-', '–', '—']).filter(|turn| turn.ends_with(' '));
                    let start = turn.map_or(span.start, |turn| earlier.start + turn.len());
                    earlier.end = turn.map_or(earlier.end, |turn| earlier.start + turn.trim_end().len());
                    sentences.push(start..span.end);
                }
                _ => sentences.push(span),
            }
            last_word = Some(&cell[last.clone()]);
        }
    }
    sentences.into_iter().flat_map(|span| bounded(&text[span])).map(|piece| text::span_of(text, piece)).collect()
}

fn bounded(sentence: &str) -> Vec<&str> {
    match sentence.len() {
        0 => Vec::new(),
        1..=MAX_BYTES => vec![sentence],
        _ => halves(sentence).into_iter().flat_map(bounded).collect(),
    }
}

fn is_abbreviation(word: &str) -> bool {
    let Some(stem) = word.trim_start_matches(|c: char| !c.is_alphanumeric()).strip_suffix('.') else { return false };
    let is_initial = |part: &str| part.chars().count() == 1 && part.starts_with(char::is_uppercase);
    stem.split(['.', '-']).filter(|part| !part.is_empty()).all(is_initial)
        || ABBREVIATIONS.iter().any(|listed| listed.eq_ignore_ascii_case(stem))
}

/// Where to cut a sentence that is too long: after a pause near its middle, or else between words.
pub fn halves(sentence: &str) -> [&str; 2] {
    let middle = sentence.len() / 2;
    let nearest = |is_cut: &dyn Fn(&str, &str) -> bool| {
        let cuts = sentence.char_indices().map(|(at, _)| at).filter(|&at| at > 0 && at.abs_diff(middle) <= middle / 2);
        cuts.filter(|&at| is_cut(&sentence[..at], &sentence[at..])).min_by_key(|at| at.abs_diff(middle))
    };
    let after = |marks: &'static [char]| move |left: &str, right: &str| left.ends_with(marks) && right.starts_with(' ');
    let cut = nearest(&after(&['.', '!', '?', ';', ':']))
        .or_else(|| nearest(&after(&[','])))
        .or_else(|| nearest(&|left, right| right.starts_with(' ') && !left.ends_with(char::is_numeric)))
        .or_else(|| {
            nearest(&|left, right| !left.ends_with(char::is_alphanumeric) && right.starts_with(char::is_alphabetic))
        })
        .unwrap_or_else(|| sentence.ceil_char_boundary(middle.max(1)));
    [sentence[..cut].trim_end(), sentence[cut..].trim_start()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dash_goes_with_the_turn_that_it_opens() {
        let text = "- Ou pare? - Wi. — Bon -\nAle.";
        let found: Vec<&str> = sentences(text).into_iter().map(|span| &text[span]).collect();
        assert_eq!(found, ["- Ou pare?", "- Wi.", "— Bon -", "Ale."]);
    }

    #[test]
    fn abbreviations_end_no_sentence() {
        let text = "Dr. J. Roy left the U.S. in 2010. Wait... what? Mwen wè l. Wi\tNon\nli vini. m ale";
        let found: Vec<&str> = sentences(text).into_iter().map(|span| &text[span]).collect();
        assert_eq!(found.join("|"), "Dr. J. Roy left the U.S. in 2010.|Wait... what?|Mwen wè l.|Wi|Non|li vini.|m ale");
    }
}
