//! What French words can be, and their lemmas.

use super::conjugation::{self, Tense};
use super::tagger::Tag;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// Lexique's names for the parts of speech, in the order of their bits.
const PARTS: [&str; 8] = ["NOM", "ADJ", "VER", "ADV", "PRE", "CON", "PRO", "ART"];
const NOUN: u8 = 1;
const ADJECTIVE: u8 = 2;
const VERB: u8 = 4;
/// The simple past is this many nats rarer than its verb's other tenses.
const SIMPLE_PAST_RARITY: u8 = 3;
const PLURALS: [(&str, &str); 3] = [("aux", "al"), ("s", ""), ("x", "")];
const FEMININES: [(&str, &str); 17] = [
    ("belle", "beau"),
    ("velle", "veau"),
    ("vieille", "vieux"),
    ("blanche", "blanc"),
    ("ique", "ic"),
    ("euse", "eux"),
    ("euse", "eur"),
    ("trice", "teur"),
    ("ive", "if"),
    ("ère", "er"),
    ("ète", "et"),
    ("lle", "l"),
    ("nne", "n"),
    ("sse", "s"),
    ("tte", "t"),
    ("gue", "g"),
    ("e", ""),
];

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Entry {
    /// A bit for each part of speech that the form can have, and the bit of its commonest.
    pub parts: u8,
    pub usual_part: u8,
    /// For an infinitive, its negative log frequency in nats; otherwise 0.
    verb_rarity: u8,
}

impl Entry {
    pub fn is_only_verb(self) -> bool {
        self.parts == VERB
    }
}

#[derive(Serialize, Deserialize)]
pub struct Dictionary(#[serde(serialize_with = "super::sorted")] FxHashMap<String, Entry>);

impl Dictionary {
    /// From rows of a form, one of its parts of speech, and that reading's frequency per million.
    pub fn new<'a>(rows: impl Iterator<Item = (&'a str, &'a str, f32)>) -> Self {
        let mut rows: Vec<_> = rows.collect();
        rows.sort_by(|a, b| a.2.total_cmp(&b.2));
        let mut entries: FxHashMap<String, Entry> = FxHashMap::default();
        for (form, part, frequency) in rows {
            let part = match part {
                "AUX" => "VER",
                "ADJ:dem" | "ADJ:pos" | "ADJ:ind" | "ADJ:int" => "ART",
                _ => part,
            };
            let bit = PARTS.iter().position(|name| part.starts_with(name)).map_or(0, |index| 1 << index);
            let entry = entries.entry(form.to_owned()).or_default();
            entry.parts |= bit;
            entry.usual_part = bit;
            if bit == VERB && ["er", "ir", "re"].iter().any(|ending| form.ends_with(ending)) {
                entry.verb_rarity = (1e6 / (frequency + 0.01)).ln().max(1.0) as u8;
            }
        }
        Self(entries)
    }

    pub fn entry(&self, form: &str) -> Option<Entry> {
        self.0.get(form).copied()
    }

    /// A form's readings as a verb, likeliest first.
    pub fn verb_readings(&self, form: &str) -> Vec<(String, Tense)> {
        if self.entry(form).is_some_and(|entry| entry.parts & VERB == 0) {
            return Vec::new();
        }
        let rarity = |infinitive: &str| self.entry(infinitive).map_or(0, |entry| entry.verb_rarity);
        let mut readings = conjugation::readings(form);
        if readings.iter().any(|reading| rarity(&reading.0) > 0) {
            readings.retain(|reading| rarity(&reading.0) > 0);
        } else {
            // New verbs are regular.
            readings.retain(|(infinitive, _)| infinitive.ends_with("er") && infinitive.len() > 5);
        }
        readings.sort_by_cached_key(|(infinitive, tense)| {
            let extra = if *tense == Tense::SimplePast { SIMPLE_PAST_RARITY } else { 0 };
            (rarity(infinitive).saturating_add(extra), *tense, infinitive.len())
        });
        readings
    }

    /// The singular of a noun, and the masculine singular of an adjective.
    pub fn lemma(&self, form: &str, tag: Tag) -> String {
        let reduced = |form: &str, endings: &[(&str, &str)], parts: u8| {
            let candidates = endings.iter().filter_map(|(from, to)| Some(form.strip_suffix(from)?.to_owned() + to));
            candidates.into_iter().find(|lemma| self.entry(lemma).is_some_and(|entry| entry.parts & parts != 0))
        };
        if !matches!(tag, Tag::Noun | Tag::Adjective) || is_invariable(form) {
            return form.to_owned();
        }
        let unknown_plural = || form.strip_suffix('s').filter(|_| self.entry(form).is_none()).map(str::to_owned);
        let singular = reduced(form, &PLURALS, NOUN | ADJECTIVE).or_else(unknown_plural).unwrap_or(form.to_owned());
        reduced(&singular, &FEMININES, ADJECTIVE).filter(|_| tag == Tag::Adjective).unwrap_or(singular)
    }
}

/// Singulars that would pass for the plural of another word.
fn is_invariable(form: &str) -> bool {
    const WORDS: &str = "fois fils cours pays sens mois bois corps frais gens bus os as pas vis dos sous prix pois \
        fonds mars bas las mais près tiers vers ours virus choix poids temps univers accès cas très";
    form.ends_with(['s', 'x']) && WORDS.split(' ').any(|word| word == form)
}
