//! Lines, words and sentences as byte spans of the user's text, and the forms that they compare by.

use std::ops::Range;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

pub type Span = Range<usize>;

pub fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '’' | '‘' | 'ʼ')
}

pub fn is_hyphen(c: char) -> bool {
    matches!(c, '-' | '\u{2010}' | '\u{2011}')
}

/// Soft hyphens, zero-width spaces and the like, which editors leave inside words.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}')
}

pub fn ends_sentence(c: char) -> bool {
    matches!(c, '.' | '!' | '?' | '…')
}

/// Whether a text is written in capitals, so that they mark no name.
pub fn is_shouted(text: &str) -> bool {
    let count = |test: fn(char) -> bool| text.chars().filter(|&c| test(c)).count();
    count(char::is_uppercase) > 2 * count(char::is_lowercase)
}

/// The form that models see: caseless, composed, with plain apostrophes, hyphens and quotes.
pub fn canonical(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let plain = |c| match c {
        c if is_apostrophe(c) => '\'',
        c if is_hyphen(c) => '-',
        '“' | '”' | '«' | '»' => '"',
        c => c,
    };
    text.nfd()
        .filter(|&c| !is_invisible(c))
        .map(plain)
        // The detour through capitals makes ß, ẞ and SS one form.
        .flat_map(char::to_lowercase)
        .flat_map(char::to_uppercase)
        .flat_map(char::to_lowercase)
        .nfc()
        .collect()
}

pub fn without_accents(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    text.nfd().filter(|&c| !is_combining_mark(c)).collect()
}

/// Trimmed, with one space for each run of white space.
pub fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The span of `part`, which must be a slice of `whole`.
pub fn span_of(whole: &str, part: &str) -> Span {
    let start = part.as_ptr() as usize - whole.as_ptr() as usize;
    start..start + part.len()
}

/// The text with each of the ascending spans replaced.
pub fn replaced(text: &str, changes: impl Iterator<Item = (Span, impl AsRef<str>)>) -> String {
    let (mut result, mut done) = (String::with_capacity(text.len()), 0);
    for (span, replacement) in changes {
        result.extend([&text[done..span.start], replacement.as_ref()]);
        done = span.end;
    }
    result + &text[done..]
}

/// The lines of a text without their ends, which may be LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'))
}

/// Words as a reader counts them: what white space separates. Lone punctuation joins a neighbour.
pub fn words(line: &str) -> Vec<Span> {
    let has_letter = |text: &str| text.contains(char::is_alphanumeric);
    let mut words: Vec<Span> = Vec::new();
    let mut awaits_letters = false;
    for chunk in line.split_whitespace() {
        let span = span_of(line, chunk);
        let opens = chunk.starts_with(['«', '“', '(', '[']);
        match words.last_mut() {
            Some(last) if awaits_letters || !(has_letter(chunk) || opens) => {
                last.end = span.end;
                awaits_letters &= !has_letter(chunk);
            }
            _ => {
                words.push(span);
                awaits_letters = !has_letter(chunk);
            }
        }
    }
    words
}

/// The words of each sentence. Letter case plays no part, since phones and chat ignore it.
pub fn sentences(text: &str) -> Vec<Vec<Span>> {
    let closes = |word: &Span| text[word.clone()].chars().rev().take_while(|c| !c.is_alphanumeric()).any(ends_sentence);
    let mut sentences = Vec::new();
    for line in lines(text) {
        let words: Vec<Span> = words(line).into_iter().map(|word| span_of(text, &line[word])).collect();
        sentences.extend(words.split_inclusive(closes).map(<[Span]>::to_vec));
    }
    sentences
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn canonical_form_ignores_how_text_was_saved() {
        for typed in ["FÈ L’", "fe\u{300} l'", "F\u{ad}è Lʼ"] {
            assert_eq!(canonical(typed), "fè l'");
        }
        assert_eq!(canonical("Straße"), canonical("STRASSE"));
    }

    #[test]
    fn sentences_keep_their_punctuation() {
        let text = "Li di : « Vini ! » m ale.\r\n\r\n• 3.5 goud\rwi";
        let found: Vec<Vec<&str>> =
            sentences(text).into_iter().map(|words| words.into_iter().map(|word| &text[word]).collect()).collect();
        assert_eq!(found, [vec!["Li", "di :", "« Vini ! »"], vec!["m", "ale."], vec!["• 3.5", "goud"], vec!["wi"]]);
    }
}
