//! One pair as tokens, with the noise of real typing on its source.

use super::corpus::Bitext;
use kreyon_shared::text::{Span, without_accents};
use kreyon_shared::translation::MAX_TOKENS;
use kreyon_shared::translation::glossary::Glossary;
use kreyon_shared::translation::parts::{Kind, parts};
use kreyon_shared::translation::source::Source;
use kreyon_shared::translation::vocabulary::{SLOTS, Sign, Vocabulary};
use rand::prelude::*;

/// The shares of sources that lose their accents, their capitals and their last mark, and that get a typo.
const NOISE_RATES: [f64; 4] = [0.03, 0.04, 0.04, 0.04];
/// A pair whose sides differ more in length is misaligned.
const MAX_RATIO: usize = 2;

#[derive(serde::Serialize)]
pub struct Example {
    pub source: Vec<u32>,
    /// Starts with the direction's tag, and has no end.
    pub target: Vec<u32>,
}

pub fn noisy(source: &str, random: &mut impl Rng) -> String {
    let [unaccented, lower, unmarked, mistyped] = NOISE_RATES.map(|rate| random.random_bool(rate));
    let mut text = if unaccented { without_accents(source) } else { source.to_owned() };
    if lower {
        text = text.to_lowercase();
    }
    if unmarked {
        text.truncate(text.trim_end_matches(['.', ' ']).len());
    }
    let mut letters: Vec<char> = text.chars().collect();
    let at = random.random_range(0..letters.len().max(1));
    if mistyped && letters.get(at..at + 2).is_some_and(|pair| pair.iter().all(|c| c.is_lowercase())) {
        match random.random_range(0..3) {
            0 => letters.swap(at, at + 1),
            1 => letters.insert(at, letters[at]),
            _ => drop(letters.remove(at)),
        }
    }
    letters.into_iter().collect()
}

/// Where `word` stands whole in `text`.
pub fn find_word(text: &str, word: &str) -> impl Iterator<Item = Span> {
    let spans = text.match_indices(word).map(|(at, found)| at..at + found.len());
    spans.filter(|span| {
        !text[..span.start].ends_with(char::is_alphabetic) && !text[span.end..].starts_with(char::is_alphabetic)
    })
}

impl Example {
    pub fn cost(&self) -> usize {
        self.source.len() + self.target.len()
    }

    /// `None` if the sides disagree in their literals or their lengths, or are too long.
    pub fn new(
        [source, target]: [&str; 2],
        bitext: &Bitext,
        vocabulary: &Vocabulary,
        glossary: &Glossary,
        first_slot: usize,
    ) -> Option<Self> {
        if source.len().max(target.len()) > (MAX_RATIO * source.len().min(target.len()) + 20).min(16 * MAX_TOKENS) {
            return None;
        }
        let is_copied = |word: &str| find_word(target, word).count() == find_word(source, word).count();
        let source = Source::read(source, glossary, is_copied);
        let mut literals: Vec<Option<(Kind, &str)>> = source.literals().map(Some).collect();
        let tag = |tag| vocabulary.token(Sign::Tag(tag));
        let mut example = Self { source: vec![tag(bitext.direction)], target: vec![tag(bitext.direction)] };
        example.source.extend(bitext.style.map(tag));
        source.push_tokens(vocabulary, first_slot, &mut example.source);

        let mut done = 0;
        for part in parts(target) {
            if part.span.start < done {
                continue;
            }
            let (text, rest) = (&target[part.span.clone()], &target[part.span.start..]);
            let digits = |text: &str| text.replace(|c: char| !c.is_ascii_digit(), "");
            let matched_bytes = |(kind, literal): (Kind, &str)| match kind {
                _ if kind != part.kind => None,
                Kind::Number => (digits(literal) == digits(text)).then_some(text.len()),
                _ => (rest.strip_prefix(literal).is_some_and(|after| !after.starts_with(char::is_alphabetic)))
                    .then_some(literal.len()),
            };
            let matches =
                literals.iter().enumerate().filter_map(|(slot, literal)| Some((slot, matched_bytes((*literal)?)?)));
            match matches.min_by_key(|&(_, bytes)| std::cmp::Reverse(bytes)) {
                Some((slot, bytes)) => {
                    (literals[slot], done) = (None, part.span.start + bytes);
                    vocabulary.push_slot((first_slot + slot) % SLOTS, part.follows_space, &mut example.target);
                }
                None if matches!(part.kind, Kind::Number | Kind::Opaque) => return None,
                None => vocabulary.push_part(target, &part, &mut example.target),
            }
        }
        let fits = example.source.len().max(example.target.len()) <= MAX_TOKENS && literals.len() <= SLOTS;
        (fits && literals.iter().all(Option::is_none)).then_some(example)
    }
}
