//! Cuts a line into the words that may be respelled, and sets aside what never may.

use crate::text::{Span, canonical, ends_sentence, is_apostrophe, is_hyphen, is_invisible, is_shouted, span_of};
use unicode_normalization::char::is_combining_mark;

/// A longer word is left as it is.
pub const MAX_WORD_BYTES: usize = 64;
/// Pronouns and particles of one letter, which older spellings attach to a neighbour.
pub const SHORT_FORMS: [&str; 7] = ["m", "w", "l", "n", "y", "k", "t"];
/// After a number these are measures, and respelling one could change a dose or a price.
const UNITS: &[&str] = &[
    "mg", "mcg", "g", "gr", "kg", "lb", "lbs", "oz", "ml", "cl", "dl", "cc", "l", "ui", "iu", "mm", "cm", "m", "km",
    "ft", "h", "hr", "hrs", "mn", "min", "s", "sec", "am", "pm", "kb", "mb", "gb", "ko", "mo", "go", "hz", "mhz", "fm",
    "kw", "kwh", "v", "w", "gd", "gds", "gdes", "htg", "us", "usd", "ht",
];
/// These stand with a name, and stay short.
const TITLES: &[&str] = &["dr", "mr", "mrs", "ms", "mme", "mlle", "mgr", "jr", "sr", "st", "ste"];
/// A dot before one of these makes an address or a file name.
const SUFFIXES: &[&str] = &[
    "com", "org", "net", "edu", "gov", "gouv", "info", "io", "ht", "fr", "ca", "us", "uk", "app", "dev", "ly", "pdf",
    "doc", "docx", "xls", "xlsx", "ppt", "pptx", "txt", "csv", "md", "srt", "jpg", "jpeg", "png", "gif", "mp3", "mp4",
    "zip", "html", "exe", "apk",
];

#[derive(Clone, Debug)]
pub struct Token {
    pub span: Span,
    /// Canonical, and without the spaces of `s. v. p`.
    pub form: String,
    pub class: Class,
    pub shape: Shape,
    pub gap_before: Gap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Word,
    Number,
    /// A link, address, handle, unit, title, list label, or word in another script.
    Opaque,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Lower,
    /// Capitalised as the first word of a sentence.
    Initial,
    /// Capitalised inside a sentence.
    Proper,
    /// Capitals among lower-case words.
    Acronym,
    /// Capitals in a line of capitals.
    Shouted,
    Mixed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    Space,
    Pause,
    Stop,
}

pub fn tokenize(line: &str) -> Vec<Token> {
    let shouting = is_shouted(line);
    let mut tokens: Vec<Token> = Vec::new();
    for (span, opaque) in spans(line) {
        let typed = &line[span.clone()];
        let gap_before = match &tokens[..] {
            [] => Gap::Stop,
            // A sentence starts after a list's `3-` or `b)`, so its capital marks no name.
            [label] if label.form.len() <= 2 && line[label.span.end..].starts_with([')', '-', '–']) => Gap::Stop,
            [.., last] => gap(&line[last.span.end..span.start]),
        };
        let oversized = typed.len() > 3 * MAX_WORD_BYTES;
        let mut form = if oversized { String::new() } else { canonical(typed) };
        form.retain(|c| !c.is_whitespace());
        let after_number = gap_before == Gap::Space && tokens.last().is_some_and(|last| last.class == Class::Number);
        let is_label = form.len() == 1 && gap_before != Gap::Space && line[span.end..].starts_with([')', '.', ':']);
        let class = if !typed.contains(char::is_alphabetic) {
            Class::Number
        } else if opaque
            || oversized
            || form.len() > MAX_WORD_BYTES
            || form.contains(|c| c > '\u{24f}')
            || is_label
            || is_listed(TITLES, &form)
            || (after_number && is_listed(UNITS, &form))
        {
            Class::Opaque
        } else {
            Class::Word
        };
        tokens.push(Token { span, form, class, shape: shape(typed, gap_before, shouting), gap_before });
    }
    tokens
}

fn is_listed(list: &[&str], form: &str) -> bool {
    list.iter().any(|entry| entry.eq_ignore_ascii_case(form))
}

fn gap(between: &str) -> Gap {
    if between.contains(|c| ends_sentence(c) || c.is_control()) {
        Gap::Stop
    } else if between.chars().all(|c| c.is_whitespace() && !matches!(c, '\u{2028}' | '\u{2029}')) {
        Gap::Space
    } else {
        Gap::Pause
    }
}

fn shape(typed: &str, gap_before: Gap, shouting: bool) -> Shape {
    let capitals = typed.chars().filter(|c| c.is_uppercase()).count();
    let has_lower = typed.contains(char::is_lowercase);
    let inner_capital = || typed.split(|c: char| !is_wordy(c)).any(|part| part.chars().skip(1).any(char::is_uppercase));
    match capitals {
        0 => Shape::Lower,
        _ if !has_lower && shouting => Shape::Shouted,
        2.. if !has_lower => Shape::Acronym,
        _ if inner_capital() => Shape::Mixed,
        _ if gap_before == Gap::Stop => Shape::Initial,
        _ => Shape::Proper,
    }
}

fn is_wordy(c: char) -> bool {
    // Emoji end in variation selectors and keycaps, which count as combining marks.
    let is_accent = || is_combining_mark(c) && !matches!(c, '\u{fe00}'..='\u{fe0f}' | '\u{20e3}');
    c.is_ascii_alphanumeric() || (!c.is_ascii() && !is_apostrophe(c) && (c.is_alphanumeric() || is_accent()))
}

pub(crate) fn is_address(chunk: &str) -> bool {
    let has_suffix = |part: &str| is_listed(SUFFIXES, part.split(|c| !is_wordy(c)).next().unwrap_or(part));
    let inner = chunk.trim_matches(|c| !is_wordy(c));
    chunk.contains(['@', '#', '\\', '`'])
        || inner.contains("://")
        || inner.contains(['_', '='])
        || inner.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("www."))
        || (chunk.starts_with(['/', '~']) && inner.contains('/'))
        || inner.split('.').skip(1).any(has_suffix)
}

/// Each word with its inner apostrophes and hyphens, and whether it is an address.
fn spans(line: &str) -> Vec<(Span, bool)> {
    let mut spans: Vec<(Span, bool)> = Vec::new();
    for chunk in line.split_whitespace() {
        if is_address(chunk) {
            let inner = chunk.trim_matches(|c| !is_wordy(c));
            spans.extend((!inner.is_empty()).then(|| (span_of(line, inner), true)));
            continue;
        }
        for run in chunk.split(|c| !is_wordy(c)).filter(|run| !run.is_empty()) {
            let span = span_of(line, run);
            let links = |between: &str| {
                let mut marks = between.chars().filter(|&c| !is_invisible(c));
                marks.next().is_none_or(|c| is_apostrophe(c) || is_hyphen(c)) && marks.next().is_none()
            };
            match spans.last_mut() {
                Some((last, false)) if links(&line[last.end..span.start]) => last.end = span.end,
                _ => spans.push((span, false)),
            }
        }
    }
    attach_apostrophes(line, &mut spans);
    join_initials(line, spans)
}

/// Takes the apostrophe of `m'` and `'m` into the word, unless the line quotes with apostrophes.
fn attach_apostrophes(line: &str, spans: &mut [(Span, bool)]) {
    let before = |span: &Span| line[..span.start].chars().next_back().filter(|&c| is_apostrophe(c));
    let after = |span: &Span| line[span.end..].chars().next().filter(|&c| is_apostrophe(c));
    let is_short = |word: &str| is_listed(&SHORT_FORMS, word);
    let opens = |(span, _): &(Span, bool)| before(span).is_some();
    let closes = |(span, _): &(Span, bool)| after(span).is_some();
    if spans.iter().skip_while(|span| !opens(span)).any(closes) {
        return;
    }
    for (span, _) in spans.iter_mut().filter(|(span, _)| span.len() <= MAX_WORD_BYTES) {
        let word = &line[span.clone()];
        if is_short(word) {
            span.start -= before(span).map_or(0, char::len_utf8);
        }
        if word.is_char_boundary(word.len() - 1) && is_short(&word[word.len() - 1..]) {
            span.end += after(span).map_or(0, char::len_utf8);
        }
    }
}

/// Makes one word of three or more dotted letters, such as `s. v. p`.
fn join_initials(line: &str, spans: Vec<(Span, bool)>) -> Vec<(Span, bool)> {
    let is_letter = |span: &Span| span.len() == 1 && line.as_bytes()[span.start].is_ascii_alphabetic();
    let dotted = |(left, _): &(Span, bool), (right, _): &(Span, bool)| {
        is_letter(left) && is_letter(right) && matches!(&line[left.end..right.start], "." | ". ")
    };
    let mut joined = Vec::with_capacity(spans.len());
    for run in spans.chunk_by(dotted) {
        match run {
            [(first, _), _, .., (last, _)] => joined.push((first.start..last.end, false)),
            _ => joined.extend_from_slice(run),
        }
    }
    joined
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(line: &str) -> String {
        let words: Vec<_> =
            tokenize(line).into_iter().filter(|token| token.class == Class::Word).map(|token| token.form).collect();
        words.join("|")
    }

    #[test]
    fn only_words_may_be_respelled() {
        let cases = [
            ("M’ap ede-m, S. V. P.", "m'ap|ede-m|s.v.p"),
            ("ba l' manje, ban 'm dlo", "ba|l'|manje|ban|'m|dlo"),
            ("li di 'ba l' epi", "li|di|ba|l|epi"),
            ("gade https://a.ht/fe, @lekol #ed ed@ed.org lekol.pdf ok", "gade|ok"),
            ("pran 5 ml, 3412-5678 mesi❤️ привет", "pran|mesi"),
        ];
        assert_eq!(cases.map(|case| words(case.0)), cases.map(|case| case.1));
    }
}
