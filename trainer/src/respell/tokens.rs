//! Cuts a line of French into sentences of tokens, with elided and hyphenated pronouns set free.

use kreyon_shared::spelling::token::{Class, Shape, tokenize};
use kreyon_shared::text::{canonical, ends_sentence, is_apostrophe, is_hyphen};

const ELIDED: [&str; 14] =
    ["l", "d", "j", "m", "t", "s", "n", "c", "qu", "jusqu", "lorsqu", "puisqu", "quoiqu", "presqu"];
const ENCLITICS: [&str; 22] = [
    "je", "tu", "il", "elle", "on", "nous", "vous", "ils", "elles", "ce", "moi", "toi", "le", "la", "les", "lui",
    "leur", "y", "en", "ci", "là", "t",
];
/// These only look as if they ended in a pronoun.
const COMPOUNDS: [&str; 9] =
    ["rendez-vous", "au-delà", "celui-ci", "celle-ci", "ceux-ci", "celles-ci", "celui-là", "celle-là", "ceux-là"];
/// A full stop after one of these ends no sentence.
const ABBREVIATIONS: [&str; 7] = ["m", "mm", "mme", "dr", "st", "av", "apr"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    /// A number, link or the like, which is copied.
    Literal,
    /// All that stands between two words, with its white space, unless that is one space.
    Punctuation,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    /// Canonical, with an elided vowel restored.
    pub form: String,
    pub kind: Kind,
    pub is_capitalised: bool,
    /// A hyphen tied it to the word before, as in `dit-il`.
    pub is_enclitic: bool,
}

impl<'a> Token<'a> {
    pub fn new(text: &'a str, kind: Kind) -> Self {
        let mut form = canonical(text.trim());
        let is_enclitic = kind == Kind::Word && form.starts_with('-');
        if kind == Kind::Word {
            if is_enclitic {
                form = form.rsplit('-').next().unwrap_or_default().to_owned();
            }
            if form.ends_with('\'') {
                form.pop();
                form.push('e');
            }
            if form.contains('œ') {
                form = form.replace('œ', "oe");
            }
        }
        Self { text, form, kind, is_capitalised: text.starts_with(char::is_uppercase), is_enclitic }
    }

    /// A word of a treebank, whose tokens are already apart.
    pub fn of_treebank(text: &'a str) -> Self {
        let kind = match text {
            _ if text.contains(char::is_numeric) => Kind::Literal,
            _ if text.contains(char::is_alphabetic) => Kind::Word,
            _ => Kind::Punctuation,
        };
        Self::new(text, kind)
    }

    /// Capitals after the first letter, as in `ONU` or `iPhone`.
    pub fn has_inner_capital(&self) -> bool {
        self.text.split(is_hyphen).any(|part| part.chars().skip(1).any(char::is_uppercase))
    }
}

pub struct Sentence<'a> {
    pub tokens: Vec<Token<'a>>,
    /// Its line is in capitals, so they mark no name.
    pub is_shouted: bool,
}

pub fn sentences(line: &str) -> Vec<Sentence<'_>> {
    let found = tokenize(line);
    let is_shouted = found.iter().filter(|token| token.shape == Shape::Shouted).count() * 2 > found.len().max(3);
    let mut sentences = Vec::new();
    let mut tokens: Vec<Token> = Vec::new();
    let (mut end, mut literal_start) = (0, None);
    for token in &found {
        let (gap, text) = (&line[end..token.span.start], &line[token.span.clone()]);
        let is_literal = token.class != Class::Word || text.contains(char::is_numeric);
        end = token.span.end;
        // `3,5` and `1 000` are one number, which no marker may split.
        if let Some(start) = literal_start.filter(|_| is_literal && gap.chars().count() == 1 && gap != "\t") {
            tokens.pop();
            tokens.push(Token { text: &line[start..end], ..Token::new(text, Kind::Literal) });
            continue;
        }
        literal_start = is_literal.then_some(token.span.start);
        let is_one_space = matches!(gap, " " | "\u{a0}" | "\u{202f}") && !tokens.is_empty();
        if !gap.is_empty() && !is_one_space {
            let is_short = |last: &Token| last.form.len() == 1 || ABBREVIATIONS.contains(&&*last.form);
            let may_end = gap.contains(ends_sentence) && !tokens.last().is_some_and(is_short);
            let opens = may_end || gap.contains(['«', '“', '"', '—', '–']);
            tokens.push(Token::new(gap, Kind::Punctuation));
            if gap.contains('\t') || (opens && text.starts_with(char::is_uppercase)) {
                sentences.push(Sentence { tokens: std::mem::take(&mut tokens), is_shouted });
            }
        }
        if is_literal { tokens.push(Token::new(text, Kind::Literal)) } else { split_word(text, &mut tokens) }
    }
    tokens.extend((end < line.len()).then(|| Token::new(&line[end..], Kind::Punctuation)));
    sentences.push(Sentence { tokens, is_shouted });
    sentences
}

fn split_word<'a>(mut word: &'a str, tokens: &mut Vec<Token<'a>>) {
    let is_one_of = |list: &[&str], text: &str| list.contains(&&*canonical(text));
    while let Some((at, mark)) = word.match_indices(is_apostrophe).next()
        && is_one_of(&ELIDED, &word[..at])
    {
        let elided;
        (elided, word) = word.split_at(at + mark.len());
        tokens.push(Token::new(elided, Kind::Word));
    }
    let mut enclitics = Vec::new();
    while let Some((at, mark)) = word.rmatch_indices(is_hyphen).next()
        && is_one_of(&ENCLITICS, &word[at + mark.len()..])
        && !is_one_of(&COMPOUNDS, word)
    {
        // The t of `a-t-il` is only a sound.
        enclitics.extend(Some(Token::new(&word[at..], Kind::Word)).filter(|token| token.form != "t"));
        word = &word[..at];
    }
    tokens.push(Token::new(word, Kind::Word));
    tokens.extend(enclitics.into_iter().rev());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pronouns_come_free_and_numbers_stay_whole() {
        let found = sentences("Qu’a-t-il dit à M. Roy ? Rendez-vous aujourd'hui, 1 250,5 km.");
        let forms =
            |sentence: &Sentence| sentence.tokens.iter().map(|token| &*token.form).collect::<Vec<_>>().join("|");
        assert_eq!(forms(&found[0]), "que|a|il|dit|à|m|.|roy|?");
        assert_eq!(found[1].tokens.iter().map(|token| token.text).collect::<Vec<_>>()[3], "1 250,5 km");
    }
}
