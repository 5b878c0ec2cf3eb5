//! A sentence as the network reads it: rare words have their glosses, and slots stand for what is copied.

use super::glossary::{Glossary, Knowledge};
use super::names::{is_capitalised, is_name};
use super::parts::{Kind, Part, parts};
use super::vocabulary::{SLOTS, Sign, Vocabulary, spelled};
use crate::spelling::token::MAX_WORD_BYTES;
use crate::text::is_shouted;

pub struct Source<'a> {
    pub sentence: &'a str,
    /// Neighbouring words that are copied, as in a full name, are one part.
    pub parts: Vec<(Part, Knowledge<'a>)>,
}

impl<'a> Source<'a> {
    /// `may_copy` can keep a word out of the slots, as training must where the target does not have it.
    pub fn read(sentence: &'a str, glossary: &'a Glossary, may_copy: impl Fn(&str) -> bool) -> Self {
        let all = parts(sentence);
        let words = || all.iter().filter(|part| part.kind == Kind::Word).map(|part| &sentence[part.span.clone()]);
        let is_headline = words().count() > 3 && words().all(|word| word.starts_with(char::is_uppercase));
        let capitals_mark_names = !is_headline && !is_shouted(sentence);
        let mut parts: Vec<(Part, Knowledge)> = Vec::new();
        let texts: Vec<&str> = all.iter().map(|part| &sentence[part.span.clone()]).collect();
        let mut is_inside = false;
        for (at, part) in all.iter().cloned().enumerate() {
            let text = texts[at];
            let follows_name = parts.last().is_some_and(|(last, knowledge)| {
                (last.kind, *knowledge) == (Kind::Word, Knowledge::Copied) && is_capitalised(texts[at - 1])
            });
            let knowledge = match part.kind {
                Kind::Mark => Knowledge::Familiar,
                Kind::Word if capitals_mark_names && is_name(&texts, at, follows_name, glossary) && may_copy(text) => {
                    Knowledge::Copied
                }
                Kind::Word if text.len() <= MAX_WORD_BYTES => {
                    match glossary.knowledge(text, is_inside && capitals_mark_names) {
                        Knowledge::Copied if !may_copy(text) => Knowledge::Seen,
                        other => other,
                    }
                }
                _ => Knowledge::Copied,
            };
            let starts_anew = ".!?:«“".contains(text) || (text == "\"" && part.follows_space);
            is_inside = part.kind != Kind::Mark || (is_inside && !starts_anew);
            match parts.last_mut() {
                Some((last, Knowledge::Copied))
                    if knowledge == Knowledge::Copied
                        && [last.kind, part.kind] == [Kind::Word; 2]
                        && may_copy(&sentence[last.span.start..part.span.end]) =>
                {
                    last.span.end = part.span.end
                }
                _ => parts.push((part, knowledge)),
            }
        }
        Self { sentence, parts }
    }

    /// The parts that slots stand for, in order.
    pub fn literals(&self) -> impl Iterator<Item = (Kind, &'a str)> {
        let copied = self.parts.iter().filter(|(_, knowledge)| *knowledge == Knowledge::Copied);
        copied.map(|(part, _)| (part.kind, &self.sentence[part.span.clone()]))
    }

    /// Slots count on from `first_slot`, which training varies so that each is learned.
    pub fn push_tokens(&self, vocabulary: &Vocabulary, first_slot: usize, tokens: &mut Vec<u32>) {
        let mut slots = (0..SLOTS).cycle().skip(first_slot);
        let shouts = is_shouted(self.sentence);
        for (part, knowledge) in &self.parts {
            if *knowledge != Knowledge::Copied {
                let (sign, text) = spelled(self.sentence, part);
                tokens.extend(sign.filter(|_| !shouts).map(|sign| vocabulary.token(sign)));
                vocabulary.0.encode(&text, tokens);
                if let Knowledge::Gloss(gloss) = knowledge {
                    vocabulary.push_gloss(gloss, tokens);
                }
                continue;
            }
            // What the words around it depend on: `1 day`, `2nd`, `in 2010`, `the Smiths`.
            let text = &self.sentence[part.span.clone()];
            match (part.kind, text.len()) {
                (Kind::Number, 1 | 2) => vocabulary.0.encode(text, tokens),
                (Kind::Number, 4) if text.starts_with(['1', '2']) => vocabulary.0.encode("^", tokens),
                (Kind::Number, _) => vocabulary.0.encode("#", tokens),
                (Kind::Word, _) if text.starts_with(char::is_uppercase) => tokens.push(vocabulary.token(Sign::Capital)),
                (Kind::Word, _) => {}
                _ => vocabulary.0.encode("@", tokens),
            }
            vocabulary.push_slot(slots.next().unwrap_or(0), part.follows_space, tokens);
        }
    }
}
