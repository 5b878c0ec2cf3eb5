//! What a writer asks for beyond the official spelling: words to leave alone, and matters of style.

use super::token::{Class, Gap, Shape, Token, tokenize};
use super::vocabulary::Vocabulary;
use super::{Correction, Edit, Reason, recase};
use crate::text::{self, Span, canonical, single_spaced, without_accents};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::sync::LazyLock;

const PRONOUNS: [(&str, &str); 5] = [("m", "mwen"), ("w", "ou"), ("l", "li"), ("n", "nou"), ("y", "yo")];
/// After one of these, one letter is only a letter.
const LETTER_NAMERS: [&str; 8] = ["lèt", "son", "vitamin", "aks", "pwen", "varyab", "il", "kwomozòm"];
/// After one of these, `m` and `l` may be measures.
const NUMBERS: &str = "yon de twa kat senk sis sèt uit nèf dis douz kenz ven trant karant senkant san mil";
/// A full stop after one of these ends no sentence.
const ABBREVIATIONS: [&str; 10] = ["tel", "art", "etc", "elt", "eg", "egz", "pp", "ch", "no", "av"];
const MAX_PLACE_WORDS: usize = 4;

/// Each line has a Haitian spelling and then others. Names that are as often a person's are left out.
static PLACES: LazyLock<FxHashMap<String, &str>> = LazyLock::new(|| {
    let lines = include_str!("places.tsv").lines().filter_map(|line| line.split_once('\t'));
    lines.flat_map(|(haitian, others)| others.split('\t').map(move |other| (place_key(other), haitian))).collect()
});

#[derive(Clone, Debug, Default, Hash, PartialEq, Serialize, Deserialize)]
pub struct Preferences {
    /// `m ap` becomes `mwen ap`.
    pub long_pronouns: bool,
    /// Each line and each sentence starts with a capital.
    pub sentence_capitals: bool,
    /// `Port-au-Prince` becomes `Pòtoprens`.
    pub place_names: bool,
    /// Canonical.
    words: BTreeSet<String>,
}

impl Preferences {
    /// Adds words or phrases that are right as they are typed, in any case.
    pub fn allow<'a>(&mut self, words: impl IntoIterator<Item = &'a str>) {
        self.words.extend(words.into_iter().map(|word| canonical(&single_spaced(word))));
    }

    pub(super) fn apply(&self, line: &str, mut correction: Correction, vocabulary: &Vocabulary) -> Correction {
        correction.edits.retain(|edit| !self.allows(&line[edit.span.clone()]));
        correction.suggestions.retain(|edit| !self.allows(&line[edit.span.clone()]));
        correction.unknown.retain(|word| !self.allows(&line[word.span.clone()]));
        if !(self.long_pronouns || self.sentence_capitals || self.place_names) {
            return correction;
        }
        let corrected = correction.apply(line);
        let sentence = Line { text: &corrected, tokens: &tokenize(&corrected), vocabulary };
        let mut edits: Vec<Edit> = Vec::new();
        for (at, token) in sentence.tokens.iter().enumerate().filter(|(_, token)| token.class == Class::Word) {
            if edits.last().is_some_and(|last| last.span.end > token.span.start) {
                continue;
            }
            let place = self.place_names.then(|| sentence.place(at)).flatten();
            let found = place.or_else(|| self.long_pronouns.then(|| sentence.long_pronoun(at)).flatten());
            let mut found = found.filter(|edit| !self.allows(&corrected[edit.span.clone()]));
            if self.sentence_capitals && sentence.lacks_capital(at) {
                let typed = &corrected[token.span.clone()];
                let edit = found.get_or_insert_with(|| edit(token.span.clone(), typed.to_owned(), Reason::Capital));
                let (first, rest) = edit.replacement.split_at(edit.replacement.ceil_char_boundary(1));
                edit.replacement = first.to_uppercase() + rest;
            }
            edits.extend(found);
        }
        correction.then(line, &edits)
    }

    fn allows(&self, typed: &str) -> bool {
        let is_listed = |typed: &str| self.words.contains(&canonical(typed));
        !self.words.is_empty() && (is_listed(&single_spaced(typed)) || typed.split_whitespace().any(is_listed))
    }
}

struct Line<'a> {
    text: &'a str,
    tokens: &'a [Token],
    vocabulary: &'a Vocabulary,
}

impl Line<'_> {
    /// The tokens before and after a run, if only spaces stand between.
    fn neighbours(&self, run: Span) -> [Option<&Token>; 2] {
        let before = self.tokens[..run.start].last().filter(|_| self.tokens[run.start].gap_before == Gap::Space);
        [before, self.tokens.get(run.end).filter(|next| next.gap_before == Gap::Space)]
    }

    fn is_common_word(&self, token: &Token) -> bool {
        self.vocabulary.id(&token.form).and_then(|id| self.vocabulary.word(id)).is_some_and(|word| !word.is_name)
    }

    fn long_pronoun(&self, at: usize) -> Option<Edit> {
        let (token, [before, after]) = (&self.tokens[at], self.neighbours(at..at + 1));
        let (_, long) = PRONOUNS.iter().find(|(short, _)| *short == token.form && token.shape != Shape::Proper)?;
        let has_company =
            [before, after].into_iter().flatten().any(|word| word.form.len() > 1 && self.is_common_word(word));
        let is_symbol =
            |near: &Token| near.class == Class::Word && near.form.len() == 1 && !"mwlnyktaeo".contains(&near.form);
        let is_measure =
            |before: &Token| matches!(&*token.form, "m" | "l") && NUMBERS.split(' ').any(|word| word == before.form);
        let is_letter = before.is_some_and(|before| LETTER_NAMERS.contains(&&*before.form) || is_measure(before))
            || self.tokens[at.saturating_sub(2)..].iter().take(5).any(is_symbol);
        // An article would have to change with it, as in `papa l la` and `papa li a`, but `la` is also "there".
        let may_take_article = |after: &Token| match &*token.form {
            "m" | "n" => matches!(&*after.form, "nan" | "lan"),
            _ => matches!(&*after.form, "la" | "lan"),
        };
        let is_safe = has_company && !is_letter && !(before.is_some() && after.is_some_and(may_take_article));
        let long = recase(&self.text[token.span.clone()], long, token.shape == Shape::Shouted);
        is_safe.then(|| edit(token.span.clone(), long, Reason::LongPronoun))
    }

    fn place(&self, at: usize) -> Option<Edit> {
        let first = &self.tokens[at];
        let followers = self.tokens[at + 1..].iter().take(MAX_PLACE_WORDS - 1);
        let longest = 1 + followers.take_while(|next| next.gap_before == Gap::Space).count();
        (1..=longest).rev().find_map(|count| {
            let span = first.span.start..self.tokens[at + count - 1].span.end;
            let key = place_key(&self.text[span.clone()]);
            let haitian = PLACES.get(&key)?;
            // Beside another name it is part of a person's or a firm's, as in `Air Canada`.
            let is_place = |word: &Token| {
                PLACES.contains_key(&place_key(&word.form))
                    || PLACES.values().any(|&name| name == &self.text[word.span.clone()])
            };
            let is_name = |word: &Token| match word.shape {
                _ if is_place(word) => false,
                Shape::Proper | Shape::Mixed => true,
                Shape::Initial => !self.is_common_word(word),
                _ => false,
            };
            let neighbours = self.neighbours(at..at + count).into_iter().flatten();
            let is_foreign = |word: &Token| word.class == Class::Word && !self.is_common_word(word) && !is_place(word);
            let is_in_haitian = neighbours.clone().count() == 0 || !neighbours.clone().all(is_foreign);
            let stands_alone = is_in_haitian && !neighbours.clone().any(is_name);
            let is_word = first.shape != Shape::Proper && key.split(' ').count() == 1 && self.is_common_word(first);
            let written = match text::is_shouted(&self.text[span.clone()]) && first.shape != Shape::Mixed {
                true => haitian.to_uppercase(),
                false => (*haitian).to_owned(),
            };
            (stands_alone && !is_word).then(|| edit(span, written, Reason::Place))
        })
    }

    fn lacks_capital(&self, at: usize) -> bool {
        let token = &self.tokens[at];
        let is_small = token.shape == Shape::Lower && self.text[token.span.clone()].starts_with(char::is_lowercase);
        if token.gap_before != Gap::Stop || !is_small {
            return false;
        }
        let lead = &self.text[self.tokens[..at].last().map_or(0, |last| last.span.end)..token.span.start];
        // A document's code stands as a private-use character, and may open the sentence itself.
        let follows_code = lead.contains(|c| c >= '\u{f0000}');
        let is_numeral = token.form.chars().all(|c| "ivx".contains(c));
        let is_label = self.text[token.span.end..].starts_with(if is_numeral { &['/', '.', ')'][..] } else { &['/'] });
        !follows_code
            && !is_label
            && self.tokens[..at].last().is_none_or(|last| {
                // A quotation that ends in `!`, or dots that trail off, may go on in lower case.
                let goes_on = lead.contains("..") || lead.contains(['…', '»', '”', ')']) || lead.contains("\" ");
                let is_short = last.class == Class::Opaque || ABBREVIATIONS.contains(&&*last.form);
                lead.ends_with(|c: char| c.is_whitespace() || "«“\"(".contains(c))
                    && !goes_on
                    && !(is_short && lead.starts_with('.'))
            })
    }
}

fn place_key(name: &str) -> String {
    single_spaced(&without_accents(&canonical(name)).replace(['-', '\''], " "))
}

fn edit(span: Span, replacement: String, reason: Reason) -> Edit {
    Edit { span, replacement, alternatives: Vec::new(), reason, confidence: 1.0 }
}
