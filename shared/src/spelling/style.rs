//! Which way of writing a passage is in, judged from it and a few passages before it.

use serde::{Deserialize, Serialize};

pub const STYLES: usize = 5;
/// How many earlier passages count.
const WINDOW: usize = 8;
/// The chance that a passage starts afresh, whatever came before it.
const SWITCH: f32 = 0.1;
/// A style is rounded to this many steps, so that a keystroke rarely changes that of the passages after it.
const STEPS: f32 = 1024.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Style {
    /// The official spelling, with a rare slip.
    Edited,
    /// The official spelling, but with accents missing or wrong.
    Unaccented,
    Chat,
    Pressoir,
    /// French or English.
    Foreign,
}

/// Indexed by `Style as usize`.
pub type PerStyle = [f32; STYLES];

pub fn dot(left: &PerStyle, right: &PerStyle) -> f32 {
    left.iter().zip(right).map(|(a, b)| a * b).sum()
}

/// `belief` after seeing log likelihoods `evidence`.
pub fn updated(belief: PerStyle, evidence: &PerStyle) -> PerStyle {
    let most = evidence.iter().copied().fold(f32::MIN, f32::max);
    let weights: PerStyle = std::array::from_fn(|style| belief[style] * (evidence[style] - most).exp());
    let total: f32 = weights.iter().sum();
    weights.map(|weight| weight / total)
}

/// The evidence of the latest passages, oldest first.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Window([PerStyle; WINDOW]);

impl Window {
    pub(super) fn bits(&self) -> [[u32; STYLES]; WINDOW] {
        self.0.map(|evidence| evidence.map(f32::to_bits))
    }

    /// The probability of each style for the next passage, which then joins the window.
    pub fn judge(&mut self, evidence: PerStyle) -> PerStyle {
        let even = 1.0 / STYLES as f32;
        let drift = |belief: PerStyle| belief.map(|share| (1.0 - SWITCH) * share + SWITCH * even);
        let prior = self.0.iter().fold([even; STYLES], |belief, earlier| drift(updated(belief, earlier)));
        self.0.rotate_left(1);
        self.0[WINDOW - 1] = evidence;
        updated(prior, &evidence).map(|share| (share * STEPS).round() / STEPS)
    }
}
