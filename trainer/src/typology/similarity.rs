//! Measures of likeness, and what they suggest: a language to transfer from, or a missing value.

use super::atlas::{Atlas, FeatureSet, Language, WordList};
use std::collections::BTreeMap;

/// A share of few features is mostly luck, so a ranking adds this many imagined ones, of which half agree.
const IMAGINED: f64 = 4.0;
/// A suggestion shares at least this many features.
const LEAST_SHARED: usize = 10;
/// How many languages vote on a missing value.
const VOTERS: usize = 10;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Measure {
    /// The share of word-order features that agree
    Ssim,
    /// The share of basic words that are cognate
    Lsim,
    /// The share of all features that agree
    Overlap,
    /// The cosine distance between vectors of scaled values, with 0 for a missing one
    Cosine,
}

/// Of the features or the meanings that two languages both have.
#[derive(Clone, Copy, Default)]
pub struct Agreement {
    pub same: usize,
    pub shared: usize,
}

pub struct Suggestion<'a> {
    pub language: &'a Language,
    /// From 0 to 1.
    pub score: f64,
    pub word_order: Agreement,
    pub grammar: Agreement,
    /// With the names of the two lists, which may be those of lexifiers.
    pub words: Option<(Agreement, [&'a str; 2])>,
    /// The features of word order in which it differs, each with its value.
    pub differences: Vec<[&'a str; 2]>,
}

impl FromIterator<bool> for Agreement {
    fn from_iter<Verdicts: IntoIterator<Item = bool>>(verdicts: Verdicts) -> Self {
        let add = |sum: Self, is_same| Self { same: sum.same + usize::from(is_same), shared: sum.shared + 1 };
        verdicts.into_iter().fold(Self::default(), add)
    }
}

impl Agreement {
    fn of_features([a, b]: [&Language; 2], features: &[usize]) -> Self {
        features.iter().filter_map(|&at| Some(a.values[at]? == b.values[at]?)).collect()
    }

    fn of_words([a, b]: [&WordList; 2]) -> Self {
        let is_cognate =
            |(meaning, sets): (_, &Vec<u16>)| Some(b.cognates.get(meaning)?.iter().any(|set| sets.contains(set)));
        a.cognates.iter().filter_map(is_cognate).collect()
    }

    pub fn share(self) -> Option<f64> {
        (self.shared > 0).then(|| self.same as f64 / self.shared as f64)
    }

    fn cautious_share(self) -> f64 {
        (self.same as f64 + IMAGINED / 2.0) / (self.shared as f64 + IMAGINED)
    }
}

impl Atlas {
    /// `None` if the two have no data in common.
    pub fn measure(&self, measure: Measure, [a, b]: [&Language; 2]) -> Option<f64> {
        match measure {
            Measure::Ssim => Agreement::of_features([a, b], &self.select(FeatureSet::WordOrder)).share(),
            Measure::Overlap => Agreement::of_features([a, b], &self.select(FeatureSet::All)).share(),
            // A word without cognates is still its own.
            Measure::Lsim if a.is_among(&[b]) => a.words.as_ref().map(|_| 1.0),
            Measure::Lsim => Agreement::of_words([a.words.as_ref()?, b.words.as_ref()?]).share(),
            Measure::Cosine => {
                let [a, b] = [a, b].map(|language| nalgebra::DVector::from(self.scaled(language)));
                Some(1.0 - a.try_normalize(0.0)?.dot(&b.try_normalize(0.0)?).min(1.0))
            }
        }
    }

    fn scaled(&self, language: &Language) -> Vec<f64> {
        let highest = self.features.iter().map(|feature| feature.values.keys().last().map_or(1, |&last| last.max(1)));
        language
            .values
            .iter()
            .zip(highest)
            .map(|(value, highest)| f64::from(value.unwrap_or(0)) / f64::from(highest))
            .collect()
    }

    /// The candidates that share enough features with `target`, best first.
    pub fn suggest<'a>(&'a self, target: &'a Language, candidates: Vec<&'a Language>) -> Vec<Suggestion<'a>> {
        let [order, all] = [FeatureSet::WordOrder, FeatureSet::All].map(|set| self.select(set));
        let list = |language: &'a Language| {
            let lexifier =
                || language.lexifier.as_ref().and_then(|name| self.languages.iter().find(|other| other.name == *name));
            language.words.as_ref().or_else(|| lexifier()?.words.as_ref())
        };
        let own_list = list(target);
        let suggest = |language: &'a Language| {
            let [word_order, grammar] =
                [&order, &all].map(|features| Agreement::of_features([target, language], features));
            let words = own_list.zip(list(language)).map(|(a, b)| (Agreement::of_words([a, b]), [&*a.name, &*b.name]));
            let cognate = words.and_then(|(words, _)| words.share()).unwrap_or(0.0);
            let difference = |&at: &usize| {
                let (value, other) = language.values[at].zip(target.values[at])?;
                (value != other).then(|| [&*self.features[at].name, &*self.features[at].values[&value]])
            };
            let score = (word_order.cautious_share() + grammar.cautious_share() + cognate) / 3.0;
            Suggestion {
                language,
                score,
                word_order,
                grammar,
                words,
                differences: order.iter().filter_map(difference).collect(),
            }
        };
        let others = candidates.into_iter().filter(|language| !language.is_among(&[target]));
        let mut found: Vec<_> = others.map(suggest).filter(|found| found.grammar.shared >= LEAST_SHARED).collect();
        found.sort_by(|a, b| b.score.total_cmp(&a.score));
        found
    }

    /// A language's values of `features`. A missing one is the commonest among the nearest languages that have it.
    pub fn imputed(&self, language: &Language, features: &[usize]) -> Vec<Option<u8>> {
        let known: Vec<usize> = (0..self.features.len()).filter(|&at| language.values[at].is_some()).collect();
        let nearness = |other| (Agreement::of_features([language, other], &known).cautious_share(), other);
        let mut nearest: Vec<_> = self.languages.iter().map(nearness).collect();
        nearest.sort_by(|a, b| b.0.total_cmp(&a.0));
        let vote = |at: usize| {
            let mut votes = BTreeMap::new();
            for (nearness, value) in
                nearest.iter().filter_map(|(near, other)| Some((near, other.values[at]?))).take(VOTERS)
            {
                *votes.entry(value).or_insert(0.0) += nearness;
            }
            votes.into_iter().max_by(|a, b| f64::total_cmp(&a.1, &b.1)).map(|(value, _)| value)
        };
        features.iter().map(|&at| language.values[at].or_else(|| vote(at))).collect()
    }
}
