//! A linear model over hashed features, with a weight for each style.

use super::style::{PerStyle, STYLES};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// Weights are stored in units of this.
const STEP: f32 = 1.0 / 128.0;

#[derive(Clone, Copy, Debug)]
pub struct Feature {
    pub key: u32,
    pub value: f32,
}

impl Feature {
    /// Keys are part of the model format: FNV-1a over the template's name and its arguments.
    pub const fn new(template: &str, arguments: &[u32]) -> Self {
        const PRIME: u32 = 0x0100_0193;
        let mut key: u32 = 0x811c_9dc5;
        let mut at = 0;
        while at < template.len() {
            key = (key ^ template.as_bytes()[at] as u32).wrapping_mul(PRIME);
            at += 1;
        }
        at = 0;
        while at < arguments.len() {
            key = (key ^ arguments[at]).wrapping_mul(PRIME).rotate_left(13);
            at += 1;
        }
        Self { key, value: 1.0 }
    }

    pub fn times(self, value: f32) -> Self {
        Self { value, ..self }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(from = "Vec<(u32, [i16; STYLES])>", into = "Vec<(u32, [i16; STYLES])>")]
pub struct Ranker {
    pub weights: FxHashMap<u32, PerStyle>,
}

impl Ranker {
    pub fn scores(&self, features: &[Feature]) -> PerStyle {
        let mut scores = PerStyle::default();
        for feature in features {
            for (score, weight) in scores.iter_mut().zip(self.weights.get(&feature.key).into_iter().flatten()) {
                *score += weight * feature.value;
            }
        }
        scores
    }
}

/// On disk, keys ascend and are stored as gaps.
impl From<Ranker> for Vec<(u32, [i16; STYLES])> {
    fn from(ranker: Ranker) -> Self {
        let stored = |(key, weights): (u32, PerStyle)| (key, weights.map(|weight| (weight / STEP).round() as i16));
        let mut rows: Self = ranker.weights.into_iter().map(stored).collect();
        rows.sort_unstable();
        let mut previous = 0;
        for (key, _) in &mut rows {
            *key -= std::mem::replace(&mut previous, *key);
        }
        rows
    }
}

impl From<Vec<(u32, [i16; STYLES])>> for Ranker {
    fn from(rows: Vec<(u32, [i16; STYLES])>) -> Self {
        let weights = rows.into_iter().scan(0u32, |key, (gap, weights)| {
            *key = key.wrapping_add(gap);
            Some((*key, weights.map(|weight| f32::from(weight) * STEP)))
        });
        Self { weights: weights.collect() }
    }
}
