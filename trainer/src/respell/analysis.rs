//! French tokens with their tags, lemmas and tenses.

use super::conjugation::Tense;
use super::dictionary::Dictionary;
use super::tagger::{Clues, Tag, Tagger};
use super::tokens::{Kind, Sentence, Token};

pub struct Word<'a> {
    pub token: Token<'a>,
    pub tag: Tag,
    pub lemma: String,
    /// `None` unless it is a verb.
    pub tense: Option<Tense>,
}

impl Word<'_> {
    /// Whether its form is one of `forms`, which spaces separate.
    pub fn is(&self, forms: &str) -> bool {
        self.token.kind == Kind::Word && self.tag != Tag::Name && is_among(forms, &self.token.form)
    }

    pub fn is_verb(&self, infinitives: &str) -> bool {
        self.tense.is_some() && is_among(infinitives, &self.lemma)
    }
}

pub fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|listed| listed == word)
}

type Readings = Vec<(String, Tense)>;

pub fn clues(tokens: &[Token], dictionary: &Dictionary) -> (Vec<Clues>, Vec<Readings>) {
    let first = tokens.iter().position(|token| token.kind != Kind::Punctuation);
    let of_token = |(at, token): (usize, &Token)| {
        let readings = if token.kind == Kind::Word { dictionary.verb_readings(&token.form) } else { Vec::new() };
        (Clues::new(token, Some(at) == first, &readings, dictionary), readings)
    };
    tokens.iter().enumerate().map(of_token).unzip()
}

pub fn analyse<'a>(sentence: Sentence<'a>, dictionary: &Dictionary, tagger: &Tagger) -> Vec<Word<'a>> {
    let Sentence { mut tokens, is_shouted } = sentence;
    tokens.iter_mut().for_each(|token| token.is_capitalised &= !is_shouted);
    let (clues, readings) = clues(&tokens, dictionary);
    let mut tags = tagger.tag(&clues);
    // `Marie habite`: two conjugated verbs never meet, so the first is a name.
    let is_conjugated = |readings: &Readings| readings.iter().any(|reading| Tag::of_tense(reading.1) == Tag::Finite);
    let is_only_verb = |at: usize| dictionary.entry(&tokens[at].form).is_some_and(|entry| entry.is_only_verb());
    for at in 1..tokens.len() {
        let has_verb = tags[at] == Tag::Finite || (is_only_verb(at) && is_conjugated(&readings[at]));
        if has_verb && tokens[at - 1].is_capitalised && is_only_verb(at - 1) && is_conjugated(&readings[at - 1]) {
            [tags[at - 1], tags[at]] = [Tag::Name, Tag::Finite];
        }
    }
    let mut follows_word = false;
    let word = |((token, tag), mut readings): ((Token<'a>, Tag), Readings)| {
        // Nouns and adjectives have capitals in titles, which are translated.
        let is_misplaced = follows_word && !matches!(tag, Tag::Noun | Tag::Adjective);
        let is_unknown = dictionary.entry(&token.form).is_none();
        let looks_like_name = (token.is_capitalised && (is_misplaced || (is_unknown && tag != Tag::Finite)))
            || (!is_shouted && token.has_inner_capital());
        follows_word = token.kind != Kind::Punctuation || token.form == ",";
        let tag = match (token.kind, tag) {
            (Kind::Punctuation, _) => Tag::Punctuation,
            (Kind::Literal, _) if token.text.starts_with(char::is_numeric) => Tag::Number,
            (Kind::Literal, _) => Tag::Name,
            _ if looks_like_name => Tag::Name,
            (_, Tag::Name) if token.is_capitalised || is_unknown => Tag::Name,
            (_, Tag::Name | Tag::Punctuation) => Tag::Noun,
            _ if tag.is_verb() && readings.is_empty() => Tag::Adjective,
            _ => tag,
        };
        if tag.is_verb() {
            let fitting = readings.iter().position(|reading| Tag::of_tense(reading.1) == tag).unwrap_or(0);
            let (lemma, tense) = readings.swap_remove(fitting);
            return Word { token, tag: Tag::of_tense(tense), lemma, tense: Some(tense) };
        }
        Word { lemma: dictionary.lemma(&token.form, tag), token, tag, tense: None }
    };
    tokens.into_iter().zip(tags).zip(readings).map(word).collect()
}
