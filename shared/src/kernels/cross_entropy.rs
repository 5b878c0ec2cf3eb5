//! The loss of each row of logits, without a matrix of probabilities in between.

use super::lanes::{exp, softmax, sum};
use super::{Kernel, Matrix, Output};
use burn::prelude::*;
use burn::tensor::activation::log_softmax;
use pulp::Simd;

/// `[rows, vocabulary]` to `[rows, 1]`, in nats.
#[derive(Clone, Debug)]
pub struct CrossEntropy {
    pub targets: Vec<u32>,
    /// The share of each target that is spread over the vocabulary.
    pub smoothing: f32,
}

impl Kernel<1> for CrossEntropy {
    fn plain(&self, [logits]: [Tensor<2>; 1]) -> Tensor<2> {
        let targets = TensorData::new(self.targets.clone(), [self.targets.len(), 1]);
        let targets = Tensor::from_data(targets, &logits.device());
        let log_probs = log_softmax(logits, 1);
        log_probs.clone().gather(1, targets) * (self.smoothing - 1.0) - log_probs.mean_dim(1) * self.smoothing
    }

    #[inline(always)]
    fn forward(&self, simd: impl Simd, [logits]: [Matrix; 1]) -> Output {
        let (mut losses, mut log_totals) = (Vec::new(), Vec::new());
        let mut probabilities = vec![0.0; logits.width];
        for (row, &target) in logits.rows().zip(&self.targets) {
            probabilities.copy_from_slice(row);
            let (log_total, mean) = (softmax(simd, &mut probabilities), sum(simd, row) / logits.width as f32);
            losses.push(log_total - (1.0 - self.smoothing) * row[target as usize] - self.smoothing * mean);
            log_totals.push(log_total);
        }
        Output { values: losses, width: 1, kept: log_totals }
    }

    #[inline(always)]
    fn backward(&self, _: impl Simd, [logits]: [Matrix; 1], log_totals: &[f32], gradient: &[f32]) -> [Vec<f32>; 1] {
        let spread = self.smoothing / logits.width as f32;
        let mut found = Vec::with_capacity(logits.values.len());
        for (index, row) in logits.rows().enumerate() {
            let (log_total, slope) = (log_totals[index], gradient[index]);
            found.extend_from_slice(row);
            let row = &mut found[index * logits.width..];
            for value in row.iter_mut() {
                *value = slope * (exp(*value - log_total) - spread);
            }
            row[self.targets[index] as usize] -= slope * (1.0 - self.smoothing);
        }
        [found]
    }
}
