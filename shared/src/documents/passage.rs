//! Plain text that lies in several pieces of a file.

use super::sharing::{self, Portion};
use crate::spelling::Correction;
use crate::text::Span;
use crate::translation::{Sentence, assemble};
use std::collections::HashMap;

/// A longer piece is not a phrase, and is placed by its length alone.
const PHRASE_BYTES: usize = 80;

/// Text of one formatting.
pub struct Piece {
    /// In the file.
    pub span: Span,
    pub text: String,
    /// How much formatting it has. The spaces between pieces go to the plainer.
    pub depth: usize,
    /// The end of a line that the sentence runs on from, which reads as a space.
    pub is_break: bool,
    is_changed: bool,
}

#[derive(Default)]
pub struct Passage {
    pub pieces: Vec<Piece>,
    /// What must not change, such as code, by the private-use character that stands for it in the text.
    pub kept: HashMap<char, String>,
}

impl Piece {
    pub fn new(span: Span, text: String) -> Self {
        Self { span, text, depth: 0, is_break: false, is_changed: false }
    }

    pub fn of(source: &str, span: Span) -> Self {
        Self::new(span.clone(), source[span].to_owned())
    }

    pub fn line_break(span: Span) -> Self {
        Self { is_break: true, ..Self::new(span, " ".to_owned()) }
    }
}

impl From<Piece> for Passage {
    fn from(piece: Piece) -> Self {
        Self { pieces: vec![piece], ..Self::default() }
    }
}

impl Passage {
    pub fn text(&self) -> String {
        self.pieces.iter().map(|piece| &*piece.text).collect()
    }

    pub fn correct(&mut self, correction: &Correction) {
        let edits = correction.edits.iter().map(|edit| (edit.span.clone(), &*edit.replacement));
        self.rewrite(edits, &HashMap::new(), sharing::by_letters);
    }

    pub fn texts_to_translate(&self) -> Vec<String> {
        [self.text()].into_iter().chain(self.phrases().map(|index| self.pieces[index].text.clone())).collect()
    }

    /// Takes the translations of its own texts, and gives its sentences.
    pub fn translate(&mut self, translations: &mut impl Iterator<Item = Vec<Sentence>>) -> Vec<Sentence> {
        let sentences = translations.next().unwrap_or_default();
        let hint = |(index, found): (usize, Vec<Sentence>)| (index, assemble(&self.pieces[index].text, &found));
        let hints = self.phrases().zip(translations).map(hint).collect();
        self.rewrite(sentences.iter().map(|found| (found.span.clone(), &*found.text)), &hints, sharing::by_words);
        sentences
    }

    /// Each changed piece's place in the file, and its new text.
    pub fn changes(&self) -> impl Iterator<Item = (Span, String)> {
        let changed = self.pieces.iter().filter(|piece| piece.is_changed);
        changed.map(|piece| (piece.span.clone(), self.restored(&piece.text)))
    }

    /// Where ascending offsets of the text stand in a text file.
    pub fn places(&self, source: &str, offsets: impl Iterator<Item = usize>) -> Vec<usize> {
        let (mut offsets, mut places, mut offset) = (offsets.peekable(), Vec::new(), 0);
        for piece in &self.pieces {
            let mut place = piece.span.start;
            for letter in piece.text.chars() {
                // A table's quotation marks are not in the text.
                let written = self.restored(letter.encode_utf8(&mut [0; 4]));
                place += source[place..piece.span.end].find(&written).unwrap_or(0);
                places.extend(offsets.next_if_eq(&offset).map(|_| place));
                (offset, place) = (offset + letter.len_utf8(), (place + written.len()).min(piece.span.end));
            }
        }
        places
    }

    fn restored(&self, text: &str) -> String {
        let letters = text.split_inclusive(|_| true).zip(text.chars());
        letters.map(|(written, letter)| self.kept.get(&letter).map_or(written, String::as_str)).collect()
    }

    /// The short pieces beside a change of formatting.
    fn phrases(&self) -> impl Iterator<Item = usize> {
        let is_text = |index: usize| self.pieces.get(index).is_some_and(|piece| !piece.is_break);
        (0..self.pieces.len()).filter(move |&index| {
            let text = &self.pieces[index].text;
            let has_neighbour = is_text(index.wrapping_sub(1)) || is_text(index + 1);
            // A whole line in italics has only line breaks beside it.
            let stands_out = self.pieces[index].depth > 0 && self.pieces.len() > 1;
            (has_neighbour || stands_out) && text.len() <= PHRASE_BYTES && text.contains(char::is_alphabetic)
        })
    }

    /// `share` divides a replacement among the pieces that it covers.
    fn rewrite<'a>(
        &mut self,
        changes: impl Iterator<Item = (Span, &'a str)>,
        hints: &HashMap<usize, String>,
        share: fn(&[Portion], &str) -> Vec<String>,
    ) {
        let whole = self.text();
        let extent = |end: &mut usize, piece: &Piece| Some(std::mem::replace(end, *end + piece.text.len())..*end);
        let extents: Vec<Span> = self.pieces.iter().scan(0, extent).collect();
        let covered = |span: Span| {
            let first = extents.partition_point(|extent| extent.end <= span.start);
            let within = (first..extents.len()).take_while(|&index| extents[index].start < span.end);
            let portion = |index: usize| {
                let text = &whole[extents[index].start.max(span.start)..extents[index].end.min(span.end)];
                Portion { index, text, piece: &self.pieces[index], hint: hints.get(&index).map(String::as_str) }
            };
            within.map(portion).filter(|portion| !portion.text.is_empty()).collect::<Vec<_>>()
        };
        let (mut texts, mut done) = (vec![String::new(); extents.len()], 0);
        for (span, replacement) in changes.chain([(whole.len()..whole.len(), "")]) {
            covered(done..span.start).iter().for_each(|portion| texts[portion.index].push_str(portion.text));
            done = span.end;
            match &covered(span)[..] {
                [] => {}
                [only] => texts[only.index].push_str(replacement),
                several => (several.iter().zip(share(several, replacement)))
                    .for_each(|(portion, text)| texts[portion.index].push_str(&text)),
            }
        }
        for (piece, text) in self.pieces.iter_mut().zip(texts) {
            piece.is_changed |= piece.text != text;
            piece.text = text;
        }
    }
}
