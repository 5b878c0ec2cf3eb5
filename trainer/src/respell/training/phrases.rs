//! The phrase table, from aligned sentences, the lexicon and the rules.

use super::alignment::{Aligner, NOTHING, Pair};
use crate::respell::choice::{FEATURE_SCALE, MAX_PHRASE_UNITS, Translation};
use crate::respell::haitian::DEFINITE;
use crate::respell::unit::{Unit, key_has_meaning, key_of};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::ops::Range;

const MAX_PHRASE_WORDS: usize = 5;
const MAX_TRANSLATIONS: usize = 8;
/// A longer phrase that was seen only once is not worth its place in the file.
const MAX_RARE_UNITS: usize = 2;
/// What an occurrence counts for if a French word in it has no partner, or a Haitian one.
const LOSING_WEIGHT: f32 = 0.15;
const ADDING_WEIGHT: f32 = 0.4;
/// The id of every name, number and mark, which are aligned but enter no phrase.
const COPIED: u32 = 0;

#[derive(Clone, Copy, Default)]
struct Evidence {
    count: f32,
    is_listed: bool,
    is_by_rule: bool,
}

#[derive(Default)]
pub struct Phrases {
    /// A unit's id is its place here, plus one.
    keys: Vec<String>,
    ids: FxHashMap<String, u32>,
    sentences: Vec<Pair>,
    found: BTreeMap<Pair, Evidence>,
}

impl Phrases {
    fn ids(&mut self, units: &[Unit], takes_names: bool) -> Vec<u32> {
        let id = |unit: &Unit| {
            if !unit.is_translated() && !takes_names {
                return COPIED;
            }
            *self.ids.entry(key_of(std::slice::from_ref(unit))).or_insert_with_key(|key| {
                self.keys.push(key.clone());
                self.keys.len() as u32
            })
        };
        units.iter().map(id).collect()
    }

    pub fn add_sentence(&mut self, units: &[Unit], words: Vec<u32>) {
        let units = self.ids(units, false);
        self.sentences.push([units, words]);
    }

    pub fn add_listed(&mut self, units: &[Unit], words: Vec<u32>) {
        let units = self.ids(units, true);
        self.found.entry([units, words]).or_default().is_listed = true;
    }

    pub fn add_by_rule(&mut self, unit: &Unit, words: Vec<u32>) {
        let units = self.ids(std::slice::from_ref(unit), false);
        self.found.entry([units, words]).or_default().is_by_rule = true;
    }

    fn has_meaning(&self, id: u32) -> bool {
        id != COPIED && key_has_meaning(&self.keys[id as usize - 1])
    }

    pub fn into_table(mut self) -> FxHashMap<String, Vec<Translation>> {
        let pairs = self.sentences.iter().chain(self.found.keys());
        let aligner =
            Aligner::train(&pairs.filter(|pair| pair.iter().all(|side| !side.is_empty())).collect::<Vec<_>>());
        for pair @ [units, words] in &self.sentences {
            let links = aligner.links(pair);
            for (source, target) in extract(&links, units.len(), words.len()) {
                let is_lost = |at: usize| self.has_meaning(units[at]) && links.iter().all(|link| link.0 != at);
                let is_added = |to: usize| words[to] != DEFINITE && links.iter().all(|link| link.1 != to);
                let weight = match () {
                    () if source.clone().any(is_lost) => LOSING_WEIGHT,
                    () if target.clone().any(is_added) => ADDING_WEIGHT,
                    () => 1.0,
                };
                let (units, words) = (&units[source], &words[target]);
                if !units.contains(&COPIED) && words.iter().all(|&word| word >= DEFINITE) {
                    self.found.entry([units.to_vec(), words.to_vec()]).or_default().count += weight;
                }
            }
        }

        let mass = |evidence: &Evidence| {
            (evidence.count - 0.6).max(0.0) + f32::from(evidence.is_listed) + 0.3 * f32::from(evidence.is_by_rule)
        };
        let mut totals: [FxHashMap<&[u32], f32>; 2] = Default::default();
        for (pair, evidence) in &self.found {
            (0..2).for_each(|side| {
                *totals[side].entry(&pair[side]).or_default() += mass(evidence) + evidence.count.min(0.6)
            });
        }
        let mut table: FxHashMap<String, Vec<Translation>> = FxHashMap::default();
        for (pair @ [units, words], evidence) in &self.found {
            let likelihood = |side: usize| (mass(evidence) / totals[side][&*pair[side]]).ln();
            let is_rare = evidence.count < 2.0 && !evidence.is_listed && !evidence.is_by_rule;
            if (is_rare && (units.len() > MAX_RARE_UNITS || likelihood(0) < -3.0)) || likelihood(0) < -6.0 {
                continue;
            }
            let features = [
                likelihood(0),
                likelihood(1),
                explained(words, units, |word, unit| aligner.probabilities(unit, word)[0]),
                explained(units, words, |unit, word| aligner.probabilities(unit, word)[1]),
                words.len() as f32,
                1.0,
                evidence.is_listed.into(),
                evidence.is_by_rule.into(),
                is_rare.into(),
            ];
            let key = units.iter().map(|&unit| &*self.keys[unit as usize - 1]).collect::<Vec<_>>().join(" ");
            let features = features.map(|value| (value * FEATURE_SCALE).round() as i8);
            table.entry(key).or_default().push(Translation { words: words.clone(), features });
        }
        for translations in table.values_mut() {
            translations
                .sort_by_key(|Translation { features, .. }| -(3 * i32::from(features[0]) + i32::from(features[2])));
            translations.truncate(MAX_TRANSLATIONS);
        }
        table
    }
}

/// The log probability of `words`, each given its likeliest partner.
fn explained(words: &[u32], partners: &[u32], probability: impl Fn(u32, u32) -> f32) -> f32 {
    let best =
        |&word: &u32| partners.iter().chain([&NOTHING]).map(|&partner| probability(word, partner)).fold(0.0, f32::max);
    words.iter().map(|word| best(word).ln()).sum()
}

/// The spans of source and target that no link leaves. A lone unaligned unit pairs with nothing.
fn extract(links: &[(usize, usize)], units: usize, words: usize) -> Vec<(Range<usize>, Range<usize>)> {
    let is_free = |to: usize| to < words && links.iter().all(|link| link.1 != to);
    let mut spans = Vec::new();
    for source in
        (0..units).flat_map(|start| (start + 1..=units.min(start + MAX_PHRASE_UNITS)).map(move |end| start..end))
    {
        let linked = links.iter().filter(|link| source.contains(&link.0)).map(|link| link.1);
        let (Some(first), Some(last)) = (linked.clone().min(), linked.max()) else {
            spans.extend((source.len() == 1).then_some((source, 0..0)));
            continue;
        };
        if links.iter().any(|link| (first..=last).contains(&link.1) && !source.contains(&link.0)) {
            continue;
        }
        for start in first - usize::from(is_free(first.wrapping_sub(1)))..=first {
            let ends =
                (last + 1..=last + 1 + usize::from(is_free(last + 1))).filter(|end| end - start <= MAX_PHRASE_WORDS);
            spans.extend(ends.map(|end| (source.clone(), start..end)));
        }
    }
    spans
}
