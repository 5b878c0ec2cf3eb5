//! Cuts a sentence into words, marks, and the literals that a translation must carry over.

use crate::spelling::token::{MAX_WORD_BYTES, is_address};
use crate::text::{Span, span_of};
use unicode_segmentation::UnicodeSegmentation;

/// `l` and `m` are Haitian pronouns too.
const UNITS: [&str; 12] = ["mcg", "mg", "g", "kg", "ml", "cl", "dl", "cc", "mm", "cm", "km", "mmol"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A run of Latin letters, or a code such as `H5N1`, which no glossary has and is copied as a name is.
    Word,
    Mark,
    /// Digits, with what stands between them in an amount, a date or a telephone number.
    Number,
    /// A link, address, handle, tag, emoji, symbol, unit after a number, or text in another script.
    Opaque,
}

#[derive(Clone, Debug)]
pub struct Part {
    pub span: Span,
    pub kind: Kind,
    pub follows_space: bool,
}

fn kind_of(grapheme: &str) -> Kind {
    let mut chars = grapheme.chars();
    match (chars.next(), chars.next()) {
        (Some(c), _) if c.is_alphabetic() && c <= '\u{24f}' && c != 'µ' => Kind::Word,
        (Some(c), None) if c.is_ascii_digit() => Kind::Number,
        (Some(c), None) if ".,;:!?'\"()-/%$&€«»“”‘’–—…°".contains(c) => Kind::Mark,
        _ => Kind::Opaque,
    }
}

/// The bytes of markup such as `</i>` or `{name}` at the start of `text`.
fn tag_length(text: &str) -> Option<usize> {
    let inner =
        text.strip_prefix(['<', '{'])?.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "/_".contains(c));
    Some(text.len() - inner.strip_prefix(['>', '}'])?.len())
}

/// The bytes of a code such as `B12`, `I-765`, `4G` or `a7k9` at `at`. An amount, an ordinal or a time is none.
fn code_length(chunk: &str, at: usize) -> Option<usize> {
    let (before, rest) = chunk.split_at(at);
    let is_separator = |c| ".,:".contains(c);
    if before.ends_with(char::is_alphanumeric)
        || before.strip_suffix(is_separator).is_some_and(|before| before.ends_with(char::is_numeric))
    {
        return None;
    }
    let run = |joiners: &str| {
        let inside =
            rest.bytes().take(MAX_WORD_BYTES).take_while(|&b| b.is_ascii_alphanumeric() || joiners.contains(b as char));
        rest[..inside.count()].trim_end_matches('-')
    };
    let is_code = |run: &&str| {
        let pieces: Vec<_> = run.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).collect();
        let (after, in_capitals) = (&rest[run.len()..], !run.contains(char::is_lowercase));
        let goes_on = after.starts_with(char::is_alphanumeric)
            || after.strip_prefix(is_separator).is_some_and(|after| after.starts_with(char::is_numeric));
        !goes_on
            && match pieces[..] {
                [] | [_] => false,
                [first, second] => in_capitals && (first[0].is_ascii_alphabetic() || second.len() == 1),
                [_, _, _] => run.contains(char::is_uppercase),
                _ => true,
            }
    };
    let hyphened =
        Some(run("-")).filter(|run| run.starts_with(char::is_uppercase) && !run.contains(char::is_lowercase));
    hyphened.into_iter().chain([run("")]).find(is_code).map(str::len)
}

/// `sentence` must be composed.
pub fn parts(sentence: &str) -> Vec<Part> {
    let mut parts: Vec<Part> = Vec::new();
    for chunk in sentence.split_whitespace() {
        let inner = chunk.trim_start_matches(['(', '"', '«', '“', '\'']);
        let inner = inner.trim_end_matches(['.', ',', ';', ':', '!', '?', '"', '»', '”', '\'']);
        let inner = inner.strip_suffix(')').filter(|_| !inner.contains('(')).unwrap_or(inner);
        let mut whole = (if is_address(inner) { span_of(sentence, inner) } else { 0..0 }, Kind::Opaque);
        for (at, grapheme) in chunk.grapheme_indices(true) {
            let span = span_of(sentence, grapheme);
            let tag = || tag_length(&chunk[at..]).map(|length| (length, Kind::Opaque));
            if span.start >= whole.0.end
                && let Some((length, kind)) = tag().or_else(|| Some((code_length(chunk, at)?, Kind::Word)))
            {
                whole = (span.start..span.start + length, kind);
            }
            let kind = if whole.0.contains(&span.start) { whole.1 } else { kind_of(grapheme) };
            let follows_space = at == 0;
            match &mut parts[..] {
                [.., last] if last.kind == kind && kind != Kind::Mark && !(follows_space && kind == Kind::Word) => {
                    last.span.end = span.end
                }
                [.., last] if kind == Kind::Number && !follows_space && &sentence[last.span.clone()] == "+" => {
                    (last.kind, last.span.end) = (kind, span.end)
                }
                [.., number, mark]
                    if [number.kind, kind] == [Kind::Number; 2]
                        && matches!(&sentence[number.span.end..span.start], "." | "," | "-" | ":" | "/")
                        && mark.kind == Kind::Mark =>
                {
                    number.span.end = span.end;
                    parts.pop();
                }
                _ => parts.push(Part { span, kind, follows_space }),
            }
        }
    }
    for at in 1..parts.len() {
        let [before, text] = [at - 1, at].map(|at| &sentence[parts[at].span.clone()]);
        let is_measure = parts[at - 1].kind == Kind::Number || before == "/";
        if is_measure && UNITS.iter().any(|unit| unit.eq_ignore_ascii_case(text)) {
            parts[at].kind = Kind::Opaque;
        }
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_are_one_word_and_amounts_are_none() {
        let sentence = "H2X 1Y4 (I-765), 4G-a a7k9 B12. 8h30, 5MG 2ND 1.5L USD1,250 Gen5, 3YÈM";
        let found: Vec<&str> = parts(sentence).into_iter().map(|part| &sentence[part.span]).collect();
        assert_eq!(
            found.join("|"),
            "H2X|1Y4|(|I-765|)|,|4G|-|a|a7k9|B12|.|8|h|30|,|5|MG|2|ND|1.5|L|USD|1,250|Gen|5|,|3|YÈM"
        );
    }

    #[test]
    fn literals_stay_whole() {
        let sentence = "Rele +509 3456-7890, l'an 2,5mg (jo@lakay.example). 👩🏾‍⚕️ 😀 4yèm <i>wi</i>";
        let found: Vec<&str> = parts(sentence).into_iter().map(|part| &sentence[part.span]).collect();
        assert_eq!(
            found.join("|"),
            "Rele|+509 3456-7890|,|l|'|an|2,5|mg|(|jo@lakay.example|)|.|👩🏾‍⚕️ 😀|4|yèm|<i>|wi|</i>"
        );
    }
}
