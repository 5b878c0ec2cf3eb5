//! The small steps between a Transformer's products.

use super::lanes::dot;
use super::{Kernel, Matrix, Output};
use burn::prelude::*;
use burn::tensor::Distribution;
use pulp::Simd;

const EPSILON: f32 = 1e-5;

/// Scales each row to a root mean square of 1.
#[derive(Clone, Debug)]
pub struct Normalize;

/// Sets what is negative to 0.
#[derive(Clone, Debug)]
pub struct Rectify;

/// The first input plus the second after dropout. The loops draw their mask from `seed`, and a GPU from its own.
#[derive(Clone, Debug)]
pub struct DroppedSum {
    pub rate: f32,
    pub seed: u32,
}

impl Kernel<1> for Normalize {
    fn plain(&self, [input]: [Tensor<2>; 1]) -> Tensor<2> {
        input.clone() / ((input.clone() * input).mean_dim(1) + EPSILON).sqrt()
    }

    #[inline(always)]
    fn forward(&self, simd: impl Simd, [input]: [Matrix; 1]) -> Output {
        let (mut values, mut scales) = (input.values.to_vec(), Vec::new());
        for row in values.chunks_exact_mut(input.width) {
            let scale = (dot(simd, row, row) / input.width as f32 + EPSILON).sqrt().recip();
            row.iter_mut().for_each(|value| *value *= scale);
            scales.push(scale);
        }
        Output { values, width: input.width, kept: scales }
    }

    #[inline(always)]
    fn backward(&self, simd: impl Simd, [input]: [Matrix; 1], scales: &[f32], gradient: &[f32]) -> [Vec<f32>; 1] {
        let mut found = gradient.to_vec();
        for ((found, row), scale) in found.chunks_exact_mut(input.width).zip(input.rows()).zip(scales) {
            let along = dot(simd, found, row) * scale * scale / input.width as f32;
            for (found, value) in found.iter_mut().zip(row) {
                *found = scale * (*found - along * value);
            }
        }
        [found]
    }
}

impl Kernel<1> for Rectify {
    fn plain(&self, [input]: [Tensor<2>; 1]) -> Tensor<2> {
        burn::tensor::activation::relu(input)
    }

    #[inline(always)]
    fn forward(&self, _: impl Simd, [input]: [Matrix; 1]) -> Output {
        let values = input.values.iter().map(|&value| if value > 0.0 { value } else { 0.0 }).collect();
        Output { values, width: input.width, kept: Vec::new() }
    }

    #[inline(always)]
    fn backward(&self, _: impl Simd, [input]: [Matrix; 1], _: &[f32], gradient: &[f32]) -> [Vec<f32>; 1] {
        [input.values.iter().zip(gradient).map(|(&value, &slope)| if value > 0.0 { slope } else { 0.0 }).collect()]
    }
}

impl DroppedSum {
    #[inline(always)]
    fn drop_from(&self, mut values: Vec<f32>) -> Vec<f32> {
        let (threshold, gain) = ((f64::from(self.rate) * f64::from(u32::MAX)) as u32, 1.0 / (1.0 - self.rate));
        for (at, value) in values.iter_mut().enumerate() {
            // MurmurHash3's finalizer, which unlike a generator has no state to wait on.
            let mut hash = (at as u32).wrapping_mul(0x9e37_79b9) ^ self.seed;
            hash = (hash ^ hash >> 16).wrapping_mul(0x85eb_ca6b);
            hash = (hash ^ hash >> 13).wrapping_mul(0xc2b2_ae35);
            *value *= if hash >= threshold { gain } else { 0.0 };
        }
        values
    }
}

impl Kernel<2> for DroppedSum {
    fn plain(&self, [kept, dropped]: [Tensor<2>; 2]) -> Tensor<2> {
        let mask = dropped.random_like(Distribution::Bernoulli(f64::from(1.0 - self.rate)));
        kept + dropped * (mask / (1.0 - self.rate))
    }

    #[inline(always)]
    fn forward(&self, _: impl Simd, [kept, dropped]: [Matrix; 2]) -> Output {
        let mut values = self.drop_from(dropped.values.to_vec());
        values.iter_mut().zip(kept.values).for_each(|(sum, value)| *sum += value);
        Output { values, width: kept.width, kept: Vec::new() }
    }

    #[inline(always)]
    fn backward(&self, _: impl Simd, _: [Matrix; 2], _: &[f32], gradient: &[f32]) -> [Vec<f32>; 2] {
        [gradient.to_vec(), self.drop_from(gradient.to_vec())]
    }
}
