//! Byte-pair subwords. Every byte is a token, so every character has a probability.

use crate::container::require;
use crate::text::canonical;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// Token 0 is the sentence boundary, and the next 256 are the bytes.
pub const FIRST_MERGE: u32 = 257;
/// Merging is quadratic in a piece, so pieces are short.
const MAX_PIECE_BYTES: usize = 48;

#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Vec<[u32; 2]>", into = "Vec<[u32; 2]>")]
pub struct Subwords {
    merges: Vec<[u32; 2]>,
    merged: FxHashMap<[u32; 2], u32>,
}

/// A word as it is scored: canonical, after a space. Spacing around punctuation is a matter of
/// typography, so closing marks always touch the word, and opening marks always stand apart, which
/// gives the word its usual tokens.
pub fn spelled(word: &str) -> String {
    let word: String = canonical(word).split_whitespace().collect();
    match word.find(char::is_alphanumeric) {
        Some(start @ 1..) => format!(" {} {}", &word[..start], &word[start..]),
        _ => format!(" {word}"),
    }
}

/// The characters of a word that [`spelled`] has prepared, with one for the space or sentence end after it.
pub fn length(spelled: &str) -> usize {
    spelled.chars().filter(|&c| c != ' ').count() + 1
}

/// The byte tokens of each piece that merges stay within: a run of letters, or one other character.
pub fn pieces(spelled: &str) -> Vec<Vec<u32>> {
    let mut pieces: Vec<Vec<u32>> = Vec::new();
    let mut previous = '.';
    for c in spelled.chars() {
        let joins = previous == ' ' || (previous.is_alphabetic() && c.is_alphabetic());
        let mut buffer = [0; 4];
        let bytes = c.encode_utf8(&mut buffer).bytes().map(|byte| u32::from(byte) + 1);
        match pieces.last_mut() {
            Some(piece) if joins && piece.len() < MAX_PIECE_BYTES => piece.extend(bytes),
            _ => pieces.push(bytes.collect()),
        }
        previous = c;
    }
    pieces
}

/// Replaces each `pair` in `piece` by `token`.
pub fn merge(piece: &mut Vec<u32>, pair: [u32; 2], token: u32) {
    let mut at = 0;
    while at + 1 < piece.len() {
        if piece[at..at + 2] == pair {
            piece[at] = token;
            piece.remove(at + 1);
        }
        at += 1;
    }
}

impl Subwords {
    pub fn size(&self) -> usize {
        FIRST_MERGE as usize + self.merges.len()
    }

    /// Appends the tokens of a word that [`spelled`] has prepared.
    pub fn encode(&self, spelled: &str, tokens: &mut Vec<u32>) {
        for mut piece in pieces(spelled) {
            while let Some(&token) = piece.windows(2).filter_map(|pair| self.merged.get(&[pair[0], pair[1]])).min() {
                merge(&mut piece, self.merges[(token - FIRST_MERGE) as usize], token);
            }
            tokens.extend(piece);
        }
    }

    /// Appends the bytes of a token.
    pub fn decode(&self, token: u32, bytes: &mut Vec<u8>) {
        match token.checked_sub(FIRST_MERGE) {
            Some(merge) => self.merges[merge as usize].iter().for_each(|&part| self.decode(part, bytes)),
            None => bytes.extend(token.checked_sub(1).map(|byte| byte as u8)),
        }
    }
}

impl TryFrom<Vec<[u32; 2]>> for Subwords {
    type Error = &'static str;

    fn try_from(merges: Vec<[u32; 2]>) -> Result<Self, Self::Error> {
        let merged: FxHashMap<_, _> = merges.iter().copied().zip(FIRST_MERGE..).collect();
        let mut lengths = vec![1; FIRST_MERGE as usize];
        for pair in &merges {
            let length = pair
                .iter()
                .map(|&part| lengths.get(part as usize).unwrap_or(&usize::MAX))
                .fold(0, |a: usize, &b| a.saturating_add(b));
            require(length <= 2 * MAX_PIECE_BYTES, "a subword is too long, or made of later ones")?;
            lengths.push(length);
        }
        Ok(Self { merges, merged })
    }
}

impl From<Subwords> for Vec<[u32; 2]> {
    fn from(subwords: Subwords) -> Self {
        subwords.merges
    }
}
