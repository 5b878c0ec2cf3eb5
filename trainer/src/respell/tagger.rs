//! A part-of-speech tagger for French: an averaged perceptron that reads left to right.

use super::conjugation::Tense;
use super::dictionary::Dictionary;
use super::tokens::{Kind, Token};
use kreyon_shared::spelling::ranker::Feature;
use rand::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

const EPOCHS: usize = 8;
/// Stored units per unit of weight.
const SCALE: f32 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    Noun,
    Name,
    Adjective,
    Adverb,
    Determiner,
    Pronoun,
    Relative,
    Preposition,
    /// A preposition and an article in one word, as `au`.
    Contraction,
    Conjunction,
    Subordinator,
    Number,
    Finite,
    Infinitive,
    Participle,
    Gerund,
    Punctuation,
}

/// In the order of the enum, with the names that a prepared treebank has.
const TAGS: [(Tag, &str); 17] = [
    (Tag::Noun, "NOUN"),
    (Tag::Name, "PROPN"),
    (Tag::Adjective, "ADJ"),
    (Tag::Adverb, "ADV"),
    (Tag::Determiner, "DET"),
    (Tag::Pronoun, "PRON"),
    (Tag::Relative, "REL"),
    (Tag::Preposition, "ADP"),
    (Tag::Contraction, "ADP+DET"),
    (Tag::Conjunction, "CCONJ"),
    (Tag::Subordinator, "SCONJ"),
    (Tag::Number, "NUM"),
    (Tag::Finite, "FIN"),
    (Tag::Infinitive, "INF"),
    (Tag::Participle, "PART"),
    (Tag::Gerund, "GER"),
    (Tag::Punctuation, "PUNCT"),
];

impl Tag {
    /// Symbols and foreign words behave as names do.
    pub fn named(name: &str) -> Self {
        TAGS.iter().find(|tag| tag.1 == name).map_or(Self::Name, |tag| tag.0)
    }

    pub fn of_tense(tense: Tense) -> Self {
        match tense {
            Tense::Infinitive => Self::Infinitive,
            Tense::Participle => Self::Participle,
            Tense::Gerund => Self::Gerund,
            _ => Self::Finite,
        }
    }

    pub fn is_verb(self) -> bool {
        matches!(self, Self::Finite | Self::Infinitive | Self::Participle | Self::Gerund)
    }
}

/// What the tagger sees of one token.
#[derive(Clone, Copy, Default)]
pub struct Clues {
    form: u32,
    suffixes: [u32; 3],
    shape: u32,
    parts: u32,
    usual_part: u32,
    /// A bit for each tag that its readings as a verb have.
    verb_tags: u32,
}

impl Clues {
    pub fn new(token: &Token, is_first: bool, readings: &[(String, Tense)], dictionary: &Dictionary) -> Self {
        let hash = |text: &str| crc32fast::hash(text.as_bytes());
        let form = match token.kind {
            Kind::Word => &*token.form,
            Kind::Literal => &token.form[token.form.trim_end_matches(char::is_alphabetic).len()..],
            Kind::Punctuation => &token.form[..token.form.ceil_char_boundary(1)],
        };
        let entry = dictionary.entry(form).unwrap_or_default();
        let capitals = if token.is_capitalised { 1 + u32::from(is_first) } else { 0 };
        Self {
            form: hash(form),
            suffixes: [2, 3, 4].map(|bytes| hash(&form[form.floor_char_boundary(form.len().saturating_sub(bytes))..])),
            shape: 1 + token.kind as u32 + 4 * u32::from(token.is_enclitic) + 8 * capitals,
            parts: entry.parts.into(),
            usual_part: entry.usual_part.into(),
            verb_tags: readings.iter().fold(0, |bits, reading| bits | 1 << Tag::of_tense(reading.1) as u32),
        }
    }
}

/// Changing a template changes the meaning of stored weights.
fn features(clues: &[Clues], earlier: &[Tag]) -> [u32; 20] {
    let at = earlier.len();
    let clue = |offset: isize| at.checked_add_signed(offset).and_then(|at| clues.get(at)).copied().unwrap_or_default();
    let tag = |back: usize| at.checked_sub(back).map_or(TAGS.len() as u32, |at| earlier[at] as u32);
    let (before, this, after) = (clue(-1), clue(0), clue(1));
    let key = |name, values: &[u32]| Feature::new(name, values).key;
    [
        key("form", &[this.form]),
        key("suffix 2", &[this.suffixes[0]]),
        key("suffix 3", &[this.suffixes[1]]),
        key("suffix 4", &[this.suffixes[2]]),
        key("shape", &[this.shape, this.parts.min(1)]),
        key("shapes", &[before.shape, this.shape, after.shape]),
        key("parts", &[this.parts, this.usual_part]),
        key("usual", &[this.usual_part, this.shape]),
        key("verb", &[this.verb_tags, this.usual_part]),
        key("tags", &[tag(1), tag(2)]),
        key("tag parts", &[tag(1), this.parts]),
        key("tag verb", &[tag(1), this.verb_tags]),
        key("tag form", &[tag(1), this.form]),
        key("before", &[before.form]),
        key("before verb", &[before.form, this.verb_tags]),
        key("after", &[after.form]),
        key("after usual", &[this.usual_part, after.usual_part, after.verb_tags]),
        key("form after", &[this.form, after.usual_part]),
        key("form after parts", &[this.form, after.parts, after.verb_tags]),
        key("second after", &[after.usual_part, clue(2).usual_part]),
    ]
}

fn best_tag<W: Copy + Into<i32>>(weights: &FxHashMap<u32, [W; TAGS.len()]>, features: &[u32]) -> Tag {
    let mut scores = [0; TAGS.len()];
    for row in features.iter().filter_map(|feature| weights.get(feature)) {
        scores.iter_mut().zip(row).for_each(|(score, &weight)| *score += weight.into());
    }
    TAGS.iter().zip(scores).rev().max_by_key(|pair| pair.1).map_or(Tag::Noun, |(tag, _)| tag.0)
}

#[derive(Serialize, Deserialize)]
pub struct Tagger(#[serde(serialize_with = "super::sorted")] FxHashMap<u32, [i8; TAGS.len()]>);

impl Tagger {
    pub fn tag(&self, clues: &[Clues]) -> Vec<Tag> {
        let mut tags = Vec::with_capacity(clues.len());
        while tags.len() < clues.len() {
            tags.push(best_tag(&self.0, &features(clues, &tags)));
        }
        tags
    }

    pub fn train(mut sentences: Vec<(Vec<Clues>, Vec<Tag>)>, random: &mut impl Rng) -> Self {
        let mut weights: FxHashMap<u32, [i32; TAGS.len()]> = FxHashMap::default();
        // Each update times the step it came at, from which the average follows.
        let mut lateness: FxHashMap<u32, [f32; TAGS.len()]> = FxHashMap::default();
        let mut step = 0.0;
        for _ in 0..EPOCHS {
            sentences.shuffle(random);
            for (clues, right_tags) in &sentences {
                let mut tags = Vec::new();
                for &right in right_tags {
                    // Dropping features at random keeps it from leaning on the treebank's few words.
                    let mut features = features(clues, &tags).to_vec();
                    features.retain(|_| random.random_bool(0.75));
                    let found = best_tag(&weights, &features);
                    for &feature in features.iter().filter(|_| found != right) {
                        for (tag, change) in [(right, 1), (found, -1)] {
                            weights.entry(feature).or_default()[tag as usize] += change;
                            lateness.entry(feature).or_default()[tag as usize] += change as f32 * step;
                        }
                    }
                    tags.push(found);
                    step += 1.0;
                }
            }
        }
        let averaged = |(feature, row): (u32, [i32; TAGS.len()])| {
            let average = |tag: usize| row[tag] as f32 - lateness[&feature][tag] / step;
            (feature, std::array::from_fn(|tag| (SCALE * average(tag)).round() as i8))
        };
        Self(weights.into_iter().map(averaged).collect())
    }
}
