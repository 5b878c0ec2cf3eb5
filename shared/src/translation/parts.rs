//! Cuts a sentence into words, marks, and the literals that a translation must carry over.

use crate::spelling::token::is_address;
use crate::text::{Span, span_of};
use unicode_segmentation::UnicodeSegmentation;

/// `l` and `m` are Haitian pronouns too.
const UNITS: [&str; 12] = ["mcg", "mg", "g", "kg", "ml", "cl", "dl", "cc", "mm", "cm", "km", "mmol"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A run of Latin letters.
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

/// `sentence` must be composed.
pub fn parts(sentence: &str) -> Vec<Part> {
    let mut parts: Vec<Part> = Vec::new();
    for chunk in sentence.split_whitespace() {
        let inner = chunk.trim_start_matches(['(', '"', '«', '“', '\'']);
        let inner = inner.trim_end_matches(['.', ',', ';', ':', '!', '?', '"', '»', '”', '\'']);
        let inner = inner.strip_suffix(')').filter(|_| !inner.contains('(')).unwrap_or(inner);
        let mut code = if is_address(inner) { span_of(sentence, inner) } else { 0..0 };
        for (at, grapheme) in chunk.grapheme_indices(true) {
            let span = span_of(sentence, grapheme);
            if span.start >= code.end
                && let Some(length) = tag_length(&chunk[at..])
            {
                code = span.start..span.start + length;
            }
            let kind = if code.contains(&span.start) { Kind::Opaque } else { kind_of(grapheme) };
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
    fn literals_stay_whole() {
        let sentence = "Rele +509 3456-7890, l'an 2,5mg (jo@lakay.example). 👩🏾‍⚕️ 😀 4yèm <i>wi</i>";
        let found: Vec<&str> = parts(sentence).into_iter().map(|part| &sentence[part.span]).collect();
        assert_eq!(
            found.join("|"),
            "Rele|+509 3456-7890|,|l|'|an|2,5|mg|(|jo@lakay.example|)|.|👩🏾‍⚕️ 😀|4|yèm|<i>|wi|</i>"
        );
    }
}
