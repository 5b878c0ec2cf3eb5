//! A recipe's `[schedule]`.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

/// A checkpoint's fingerprint includes it, so a new key must not be serialized at its default.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Schedule {
    pub steps: usize,
    pub batch_rows: usize,
    #[serde(default)]
    pub optimizer: Method,
    pub learning_rate: f64,
    pub warmup_steps: usize,
    #[serde(default)]
    pub weight_decay: f64,
    #[serde(default)]
    pub dropout: f64,
    #[serde(default)]
    pub label_smoothing: f64,
    /// Steps between validations, each of which writes a checkpoint.
    pub validate_every: usize,
    /// The model is the mean of the weights at this many validations.
    #[serde(default = "one")]
    pub average: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    #[default]
    AdamW,
    /// For the matrices between the embeddings; the rest keeps AdamW.
    Muon,
}

fn one() -> usize {
    1
}

impl Schedule {
    pub fn check(&self) -> Result<()> {
        ensure!(
            self.steps.min(self.batch_rows).min(self.validate_every).min(self.average) > 0,
            "`steps`, `batch_rows`, `validate_every` and `average` must be above 0"
        );
        ensure!(
            self.learning_rate > 0.0 && self.weight_decay >= 0.0,
            "`learning_rate` must be above 0, and `weight_decay` not below"
        );
        ensure!(
            [self.dropout, self.label_smoothing].iter().all(|share| (0.0..1.0).contains(share)),
            "`dropout` and `label_smoothing` must be at least 0 and below 1"
        );
        Ok(())
    }

    /// A linear rise, then a linear fall to nothing.
    pub fn learning_rate(&self, step: usize) -> f64 {
        let rise = (step + 1) as f64 / self.warmup_steps.max(1) as f64;
        let fall = (self.steps - step) as f64 / self.steps.saturating_sub(self.warmup_steps).max(1) as f64;
        self.learning_rate * rise.min(fall).min(1.0)
    }
}
