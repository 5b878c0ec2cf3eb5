//! Corrects a text line after line, each until it settles.

use super::candidates::Proposer;
use super::decision::decide;
use super::lattice::{Lattice, passages};
use super::memory::{Line, Memories, fingerprint};
use super::style::Window;
use super::token::tokenize;
use super::{Correction, Preferences, SpellingModel};
use crate::text;
use std::rc::Rc;

/// A line with more sentences is corrected a sentence at a time.
const PARAGRAPH_SENTENCES: usize = 24;
/// Lines settle in two or three rounds; this only bounds the time.
const MAX_ROUNDS: usize = 12;

/// Corrects texts. It remembers the words that it has seen, so reusing one is faster.
pub struct Normalizer<'a> {
    pub preferences: Preferences,
    proposer: Proposer<'a>,
    /// The style of the latest lines as they were typed, and as they were corrected.
    typed: Window,
    corrected: Window,
    memories: Memories,
}

impl<'a> Normalizer<'a> {
    pub fn new(model: &'a SpellingModel) -> Self {
        Self {
            preferences: Preferences::default(),
            proposer: Proposer::new(model),
            typed: Window::default(),
            corrected: Window::default(),
            memories: Memories::default(),
        }
    }

    /// Corrects a whole text, whatever was corrected before.
    pub fn correct(&mut self, text: &str) -> Correction {
        self.start_text();
        self.correct_more(text)
    }

    /// The same as [`Self::correct`], but faster for a text that differs little from the last one revised.
    pub fn revise(&mut self, text: &str) -> Correction {
        self.memories.start(&self.preferences);
        let correction = self.correct(text);
        self.memories.stop();
        correction
    }

    /// Corrects whole lines that follow those given since [`Self::start_text`].
    pub fn correct_more(&mut self, text: &str) -> Correction {
        let mut correction = Correction::default();
        let mut setting = self.memories.setting(&[self.typed, self.corrected]);
        for line in text::lines(text).flat_map(stretches) {
            let key = setting.map(|setting| fingerprint((setting, line)));
            let found = self.memories.lines.get(key).unwrap_or_else(|| {
                let correction = self.correct_line(line);
                let correction = self.preferences.apply(line, correction, &self.proposer.model.vocabulary);
                let windows = [self.typed, self.corrected];
                self.memories
                    .lines
                    .put(key, Rc::new(Line { correction, setting: self.memories.setting(&windows), windows }))
            });
            ([self.typed, self.corrected], setting) = (found.windows, found.setting);
            correction.extend(Rc::unwrap_or_clone(found).correction, text::span_of(text, line).start);
        }
        correction
    }

    /// [`Self::correct_more`] for each text in turn, such as a document's passages.
    pub fn correct_each(&mut self, texts: &[String]) -> Vec<Correction> {
        texts.iter().map(|text| self.correct_more(text)).collect()
    }

    /// Forgets the style of earlier lines.
    pub fn start_text(&mut self) {
        (self.typed, self.corrected) = Default::default();
    }

    /// A line's result is corrected again in the light of the earlier results, until it settles.
    /// That is exactly what a second pass would see, so a second pass changes nothing.
    fn correct_line(&mut self, line: &str) -> Correction {
        let same_history = self.typed == self.corrected;
        let mut correction;
        (correction, self.typed) = self.round(line, self.typed);
        if same_history && correction.edits.is_empty() {
            self.corrected = self.typed;
            return correction;
        }

        let mut rounds: Vec<(String, Correction, Window)> = Vec::new();
        let settled = loop {
            let text = correction.apply(line);
            if let Some(first) = rounds.iter().position(|round| round.0 == text) {
                // Should rounds ever go in a circle, every pass must leave it at the same place.
                break rounds.drain(first..).min_by(|a, b| a.0.cmp(&b.0)).expect("the circle has a round");
            }
            let (again, window) = self.round(&text, self.corrected);
            if again.edits.is_empty() || rounds.len() == MAX_ROUNDS {
                break (text, correction, window);
            }
            let next = correction.then(line, &again.edits);
            rounds.push((text, std::mem::replace(&mut correction, next), window));
        };
        self.corrected = settled.2;
        settled.1
    }

    fn round(&mut self, line: &str, mut window: Window) -> (Correction, Window) {
        let Self { proposer, memories, .. } = self;
        let (model, mut correction) = (proposer.model, Correction::default());
        for passage in passages(&tokenize(line)) {
            let (key, mut built) = (memories.passage_key(line, passage), None);
            let style = window.judge(memories.evidence.get(key).unwrap_or_else(|| {
                let features = built.insert(Lattice::new(passage, proposer)).style_features();
                memories.evidence.put(key, model.ranker.scores(&features))
            }));
            let key = key.map(|key| fingerprint((key, style.map(f32::to_bits))));
            let found = memories.decisions.get(key).unwrap_or_else(|| {
                let lattice = built.unwrap_or_else(|| Lattice::new(passage, proposer));
                memories.decisions.put(key, decide(line, &lattice, &style, model))
            });
            correction.extend(found, passage[0].span.start);
        }
        (correction, window)
    }
}

/// The line or, if it holds a whole text, its sentences. Corrections move no such cut, since they keep capitals.
fn stretches(line: &str) -> impl Iterator<Item = &str> {
    let opens_sentence = |&at: &usize| {
        let mut letters = line[at..].chars();
        letters.next().is_some_and(char::is_uppercase) && letters.next() != Some('.')
    };
    let stops = line.match_indices(['.', '!', '?']).filter(|&(at, _)| line[at + 1..].starts_with(' '));
    let mut cuts: Vec<usize> = stops.map(|(at, _)| at + 2).filter(opens_sentence).collect();
    if cuts.len() < PARAGRAPH_SENTENCES {
        cuts.clear();
    }
    cuts.into_iter().chain([line.len()]).scan(0, |start, end| Some(&line[std::mem::replace(start, end)..end]))
}
