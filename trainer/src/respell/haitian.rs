//! Haitian as word choice sees it, with long pronouns and one article, and the way back to writing.

use super::unit::ARTICLE;
use crate::respell::analysis::is_among;
use kreyon_shared::spelling::recase;
use kreyon_shared::spelling::token::{Class, Gap, Shape, tokenize};
use kreyon_shared::text::{canonical, without_accents};
use regex::Regex;
use std::sync::LazyLock;

/// Stand-ins for classes of tokens, in the order of their ids in the n-gram model.
pub const CLASSES: [&str; 6] = ["<stop>", "<pause>", "<number>", "<name>", "<unknown>", "<article>"];
pub const STOP: u32 = 0;
pub const PAUSE: u32 = 1;
pub const NUMBER: u32 = 2;
pub const NAME: u32 = 3;
pub const UNKNOWN: u32 = 4;
pub const DEFINITE: u32 = 5;

/// Each is short before `ap`.
const SHORT_FORMS: [(&str, &str); 8] =
    [("m", "mwen"), ("w", "ou"), ("l", "li"), ("n", "nou"), ("y", "yo"), ("k", "ki"), ("t", "te"), ("p", "pa")];

/// The form of the definite article after a word.
fn article_after(word: &str) -> &'static str {
    let word = without_accents(&canonical(word).replace('à', "a.").replace('è', "e.").replace('ò', "o."));
    let ends = |endings: &str| endings.split(' ').any(|ending| word.ends_with(ending));
    match () {
        () if ends("an en on mi ni mou nou") => "an",
        () if ends("n m") => "nan",
        () if ends("a e i o u .") => "a",
        () => ARTICLE,
    }
}

/// A line's words in lower case, with its articles, names, numbers and punctuation as classes.
pub fn words(line: &str, is_common_word: impl Fn(&str) -> bool) -> Vec<String> {
    let tokens = tokenize(line);
    let mut words = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let class = |id: u32| CLASSES[id as usize];
        match token.gap_before {
            Gap::Stop if at > 0 => words.push(class(STOP).to_owned()),
            Gap::Pause => words.push(class(PAUSE).to_owned()),
            _ => {}
        }
        let expected = || article_after(&tokens[at - 1].form);
        // `nan` is also "in", which no grammar word follows.
        let may_end_phrase = tokens.get(at + 1).is_none_or(|next| {
            next.gap_before != Gap::Space || is_among("te t pa ap ka se ak nan gen pou epi ta dwe sou", &next.form)
        });
        let is_article = token.gap_before == Gap::Space
            && match &*token.form {
                "a" | "an" => expected().starts_with('a'),
                "la" => expected() == ARTICLE,
                "nan" | "lan" => expected() == "nan" && may_end_phrase,
                _ => false,
            };
        let form = SHORT_FORMS.iter().find(|pair| pair.0 == token.form).map_or(&*token.form, |pair| pair.1);
        let word = match token.class {
            Class::Number => class(NUMBER),
            Class::Opaque => class(NAME),
            Class::Word if is_article => class(DEFINITE),
            Class::Word if token.shape == Shape::Lower || is_common_word(form) => form,
            Class::Word => class(NAME),
        };
        words.push(word.to_owned());
    }
    words
}

/// A line being written.
#[derive(Default)]
pub struct Writer {
    pub text: String,
    /// Where the last word starts, unless punctuation came after it.
    last_word: Option<usize>,
    /// The next word gets a capital.
    pub capitalises: bool,
    pub shouts: bool,
}

impl Writer {
    /// `word` may be the article's stand-in.
    pub fn word(&mut self, word: &str) {
        let last = self.last_word.map(|start| &self.text[start..]);
        let word = if word == CLASSES[DEFINITE as usize] { last.map_or(ARTICLE, article_after) } else { word };
        if let (Some(start), Some(last), "ap") = (self.last_word, last, word)
            && let Some((short, _)) = SHORT_FORMS.iter().find(|pair| pair.1.eq_ignore_ascii_case(last))
        {
            let short = recase(last, short, self.shouts);
            self.text.replace_range(start.., &short);
        }
        match (self.shouts, self.capitalises && !word.starts_with(char::is_uppercase)) {
            (true, _) => self.copy(&word.to_uppercase()),
            (_, true) => self.copy(&recase("A", word, false)),
            _ => self.copy(word),
        }
    }

    pub fn copy(&mut self, text: &str) {
        if self.last_word.is_some() {
            self.text.push(' ');
        }
        (self.last_word, self.capitalises) = (Some(self.text.len()), false);
        self.text.push_str(text);
    }

    /// Writes it without the spaces that only French puts around marks.
    pub fn punctuation(&mut self, text: &str) {
        static FRENCH_SPACE: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\p{Zs}([?!;»]|:\s|:$)|(«)\p{Zs}").expect("the pattern is valid"));
        self.text.push_str(&FRENCH_SPACE.replace_all(text, "$1$2"));
        self.last_word = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writing_undoes_reading() {
        let line = "y ap mete diri a ak pen an sou tab la nan machin nan";
        let read = words(line, |_| true);
        assert_eq!(read.iter().filter(|word| *word == "<article>").count(), 4);
        let mut writer = Writer::default();
        read.iter().for_each(|word| writer.word(word));
        assert_eq!((&*read[0], &*writer.text), ("yo", line));
    }
}
