//! chrF++ (Popović 2017), as sacreBLEU computes it.

use super::{Overlaps, overlap};

const CHARACTER_ORDERS: usize = 6;
const WORD_ORDERS: usize = 2;
/// Recall counts this many times as much as precision.
const BETA: f64 = 2.0;

#[derive(Clone, Copy, Default)]
pub struct Matches(Overlaps<{ CHARACTER_ORDERS + WORD_ORDERS }>);

impl Matches {
    pub fn of(hypothesis: &str, reference: &str) -> Self {
        let characters = [hypothesis, reference].map(|text| text.chars().filter(|c| !c.is_whitespace()).collect());
        let words = [hypothesis, reference].map(words);
        let counts = std::array::from_fn(|index| match index.checked_sub(CHARACTER_ORDERS) {
            None => overlap(&characters, index + 1),
            Some(index) => overlap(&words, index + 1),
        });
        // A reference that is too short for an order costs the hypothesis nothing.
        Self(Overlaps(counts.map(|counts| if counts[1] > 0 { counts } else { [0; 3] })))
    }

    pub fn plus(self, other: Self) -> Self {
        Self(self.0.plus(other.0))
    }

    /// From 0 to 100.
    pub fn score(&self) -> f64 {
        let orders: Vec<_> = self.0.0.iter().filter(|counts| counts[0] > 0 && counts[1] > 0).collect();
        let [precision, recall] = [0, 1].map(|side| {
            orders.iter().map(|counts| counts[2] as f64 / counts[side] as f64).sum::<f64>() / orders.len() as f64
        });
        let score = 100.0 * (1.0 + BETA * BETA) * precision * recall / (BETA * BETA * precision + recall);
        if score.is_nan() { 0.0 } else { score }
    }
}

/// One mark at a word's end, or else at its start, is a word of its own.
fn words(text: &str) -> Vec<&str> {
    let is_mark = |c: char| c.is_ascii_punctuation();
    let parts = |word: &str| match () {
        () if word.ends_with(is_mark) => word.len() - 1,
        () => usize::from(word.starts_with(is_mark)),
    };
    let halves = text.split_whitespace().flat_map(|word| <[&str; 2]>::from(word.split_at(parts(word))));
    halves.filter(|half| !half.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_score_is_sacrebleus() {
        let pairs = [("Li te (vin) wè m, yè.", "Li te vini wè mwen yè."), ("Bonjou tout moun", "Wi!"), ("", "Non")];
        let total = pairs.iter().fold(Matches::default(), |total, pair| total.plus(Matches::of(pair.0, pair.1)));
        assert!((total.score() - 25.4497).abs() < 1e-3, "{}", total.score());
    }
}
