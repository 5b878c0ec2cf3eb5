//! Reference spellings, with `{people's names}` and `<other words that stay as typed>` marked.

use kreyon_shared::spelling::token::{Token, tokenize};
use kreyon_shared::text::{Span, single_spaced};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Person,
    Kept,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reference {
    pub text: String,
    pub marks: Vec<(Span, Mark)>,
}

impl Reference {
    pub fn plain(text: &str) -> Self {
        Self { text: text.to_owned(), marks: Vec::new() }
    }

    pub fn parse(marked: &str) -> Self {
        let mut reference = Self::default();
        let mut opened = None;
        for c in marked.chars() {
            match (c, opened) {
                ('{', None) => opened = Some((reference.text.len(), Mark::Person)),
                ('<', None) => opened = Some((reference.text.len(), Mark::Kept)),
                ('}', Some((start, mark @ Mark::Person))) | ('>', Some((start, mark @ Mark::Kept))) => {
                    reference.marks.push((start..reference.text.len(), mark));
                    opened = None;
                }
                _ => reference.text.push(c),
            }
        }
        reference
    }

    pub fn push(&mut self, text: &str, mark: Option<Mark>) {
        self.marks.extend(mark.map(|mark| (self.text.len()..self.text.len() + text.len(), mark)));
        self.text.push_str(text);
    }

    pub fn tokens(&self) -> Vec<(Token, Option<Mark>)> {
        let marked = |token: Token| {
            let mark = self.marks.iter().find(|(span, _)| span.start < token.span.end && token.span.start < span.end);
            (token, mark.map(|&(_, mark)| mark))
        };
        tokenize(&self.text).into_iter().map(marked).collect()
    }

    pub fn without_people(&self) -> String {
        let mut text = self.text.clone();
        for (span, _) in self.marks.iter().rev().filter(|(_, mark)| *mark == Mark::Person) {
            text.replace_range(span.clone(), " ");
        }
        single_spaced(&text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn people_can_be_left_out() {
        let reference = Reference::parse("se {Ti Jo} ki nan <delmas> 33");
        assert_eq!(reference.text, "se Ti Jo ki nan delmas 33");
        assert_eq!(reference.without_people(), "se ki nan delmas 33");
    }
}
