//! Finds training lines that are, or nearly are, held out.

use kreyon_shared::text::{canonical, without_accents};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::hash::BuildHasher;

/// A shared run of this many words is a copy.
const RUN_WORDS: usize = 8;
/// So is sharing this much of the shorter line's word trigrams, if it has at least `MIN_TRIGRAMS`.
const SHARED_TRIGRAMS: f32 = 0.6;
const MIN_TRIGRAMS: usize = 4;

/// A line's words, blind to case, accents and punctuation.
pub struct Fingerprint(Vec<String>);

impl Fingerprint {
    pub fn of(line: &str) -> Self {
        let plain = without_accents(&canonical(line));
        Self(plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect())
    }

    /// Equal for lines that differ only in spacing, too.
    pub fn letters(&self) -> String {
        self.0.concat()
    }

    fn runs(&self, words: usize) -> FxHashSet<u64> {
        self.0.windows(words).map(|run| FxBuildHasher.hash_one(run)).collect()
    }
}

#[derive(Default)]
pub struct HeldOut {
    whole: FxHashSet<String>,
    runs: FxHashSet<u64>,
    lines_by_trigram: FxHashMap<u64, Vec<usize>>,
    trigram_counts: Vec<usize>,
}

impl HeldOut {
    pub fn add(&mut self, line: &Fingerprint) {
        self.whole.insert(line.letters());
        self.runs.extend(line.runs(RUN_WORDS));
        let trigrams = line.runs(3);
        for &trigram in &trigrams {
            self.lines_by_trigram.entry(trigram).or_default().push(self.trigram_counts.len());
        }
        self.trigram_counts.push(trigrams.len());
    }

    pub fn resembles(&self, line: &Fingerprint) -> bool {
        if self.whole.contains(&line.letters()) || !self.runs.is_disjoint(&line.runs(RUN_WORDS)) {
            return true;
        }
        let trigrams = line.runs(3);
        let mut shared: FxHashMap<usize, usize> = FxHashMap::default();
        for &held in trigrams.iter().filter_map(|trigram| self.lines_by_trigram.get(trigram)).flatten() {
            *shared.entry(held).or_default() += 1;
        }
        shared.into_iter().any(|(held, count)| {
            let shorter = self.trigram_counts[held].min(trigrams.len());
            shorter >= MIN_TRIGRAMS && count as f32 >= SHARED_TRIGRAMS * shorter as f32
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn near_copies_are_found_and_other_lines_are_not() {
        let mut held_out = HeldOut::default();
        held_out.add(&Fingerprint::of("Lekòl la ap louvri lendi maten si lapli pa tonbe."));
        let cases = [
            ("LEKOL LAP LOUVRI LENDI MATEN SI LAPLI PA TONBE", true),
            ("lekol la ap louvri lendi maten, si lapli patonbe", true),
            ("Yo di lekòl la ap louvri lendi maten si lapli sispann", true),
            ("Lekòl la ap fèmen vandredi apremidi pou fèt la.", false),
            ("si lapli pa", false),
        ];
        assert_eq!(cases.map(|(line, _)| held_out.resembles(&Fingerprint::of(line))), cases.map(|case| case.1));
    }
}
