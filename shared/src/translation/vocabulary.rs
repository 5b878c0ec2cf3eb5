//! Text to tokens and back. Case is a token of its own, so that a word is learned once.

use super::parts::{Kind, Part, parts};
use crate::subwords::Subwords;
use crate::text::is_apostrophe;
use serde::{Deserialize, Serialize};

/// The most literals that one sentence carries.
pub const SLOTS: usize = 12;
/// The most directions and styles that one model tells apart.
pub const TAGS: usize = 28;
const SIGNS: [Sign; 4] = [Sign::Capital, Sign::Capitals, Sign::Gloss, Sign::Unspaced];

/// The tokens that follow the subwords.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sign {
    /// The next word starts with a capital.
    Capital,
    Capitals,
    /// Opens and closes a hint.
    Gloss,
    /// The next slot touches what is before it.
    Unspaced,
    Slot(usize),
    Tag(usize),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Vocabulary(pub Subwords);

/// A part as the subwords see it, after the sign of its case. A word of mixed case keeps it.
pub fn spelled(sentence: &str, part: &Part) -> (Option<Sign>, String) {
    let typed = &sentence[part.span.clone()];
    let capitals = typed.chars().filter(|c| c.is_uppercase()).count();
    let sign = match capitals {
        1 if typed.starts_with(char::is_uppercase) => Some(Sign::Capital),
        2.. if !typed.contains(char::is_lowercase) => Some(Sign::Capitals),
        _ => None,
    };
    let text = match typed {
        "“" | "”" => "\"".to_owned(),
        _ if typed.starts_with(is_apostrophe) => "'".to_owned(),
        _ if sign.is_some() => typed.to_lowercase(),
        _ => typed.to_owned(),
    };
    (sign, if part.follows_space { format!(" {text}") } else { text })
}

impl Vocabulary {
    pub fn size(&self) -> usize {
        self.0.size() + SIGNS.len() + SLOTS + TAGS
    }

    pub fn token(&self, sign: Sign) -> u32 {
        let index = match sign {
            Sign::Slot(slot) => SIGNS.len() + slot,
            Sign::Tag(tag) => SIGNS.len() + SLOTS + tag,
            _ => SIGNS.iter().take_while(|&&listed| listed != sign).count(),
        };
        (self.0.size() + index) as u32
    }

    pub fn sign(&self, token: u32) -> Option<Sign> {
        Some(match (token as usize).checked_sub(self.0.size())? {
            index if index < SIGNS.len() => SIGNS[index],
            index if index < SIGNS.len() + SLOTS => Sign::Slot(index - SIGNS.len()),
            index => Sign::Tag(index - SIGNS.len() - SLOTS),
        })
    }

    pub fn push_part(&self, sentence: &str, part: &Part, tokens: &mut Vec<u32>) {
        let (sign, text) = spelled(sentence, part);
        tokens.extend(sign.map(|sign| self.token(sign)));
        self.0.encode(&text, tokens);
    }

    pub fn push_gloss(&self, gloss: &str, tokens: &mut Vec<u32>) {
        tokens.push(self.token(Sign::Gloss));
        parts(gloss)
            .iter()
            .filter(|part| part.kind != Kind::Opaque)
            .for_each(|part| self.push_part(gloss, part, tokens));
        tokens.push(self.token(Sign::Gloss));
    }

    pub fn push_slot(&self, slot: usize, follows_space: bool, tokens: &mut Vec<u32>) {
        tokens.extend((!follows_space).then(|| self.token(Sign::Unspaced)));
        tokens.push(self.token(Sign::Slot(slot)));
    }

    /// `literals` fill the slots. `shouts` puts all else in capitals.
    pub fn decode(&self, tokens: &[u32], literals: &[String], shouts: bool) -> String {
        let mut text = String::new();
        let mut sign = None;
        for run in tokens.chunk_by(|&a, &b| self.sign(a).is_none() && self.sign(b).is_none()) {
            match self.sign(run[0]) {
                Some(Sign::Slot(slot)) => {
                    // Two numbers that touch would read as a third.
                    let touches = sign.take() == Some(Sign::Unspaced) && !text.ends_with(char::is_numeric);
                    text.extend([if touches { "" } else { " " }, &literals[slot]]);
                }
                Some(other) => sign = Some(other),
                None => {
                    let mut bytes = Vec::new();
                    run.iter().for_each(|&token| self.0.decode(token, &mut bytes));
                    let words: String = bytes.utf8_chunks().map(|chunk| chunk.valid()).collect();
                    let start = words.len() - words.trim_start().len();
                    let mut letters = words[start..].chars().take_while(|c| c.is_alphabetic()).map(char::len_utf8);
                    let end = match sign.take() {
                        _ if shouts => words.len(),
                        Some(Sign::Capital) => start + letters.next().unwrap_or(0),
                        Some(Sign::Capitals) => start + letters.sum::<usize>(),
                        _ => 0,
                    };
                    text.extend([&words[..end].to_uppercase(), &words[end..]]);
                }
            }
        }
        text.trim().to_owned()
    }
}
