//! Burn's AdamW and Muon, with their state in visiting order so that a checkpoint is plain data.

use super::parameters;
use super::schedule::{Method, Schedule};
use crate::workers::Workers;
use burn::optim::decay::WeightDecayConfig;
use burn::optim::{
    AdamW, AdamWConfig, AdamWState, AdaptiveMomentumState, AdjustLrFn, Muon, MuonConfig, Optimizer as _,
};
use burn::prelude::*;
use kreyon_shared::weights::floats;

const MUON_MOMENTUM: f32 = 0.95;

/// The first and second moment of each weight of one parameter. Muon leaves the second at 0.
pub type Moments = Vec<(f32, f32)>;

pub struct Optimizer {
    for_matrices: AdamW,
    /// Gains and biases do not decay.
    for_vectors: AdamW,
    muon: Option<Muon>,
    states: Vec<AdamWState<1>>,
}

impl Optimizer {
    pub fn new(schedule: &Schedule) -> Self {
        let decay = schedule.weight_decay as f32;
        let adam = |decay| AdamWConfig::new().with_beta_2(0.98).with_epsilon(1e-8).with_weight_decay(decay).build();
        let muon = MuonConfig::new().with_adjust_lr_fn(AdjustLrFn::MatchRmsAdamW);
        let muon = muon.with_weight_decay(Some(WeightDecayConfig::new(decay))).build();
        let muon = (schedule.optimizer == Method::Muon).then_some(muon);
        Self { for_matrices: adam(decay), for_vectors: adam(0.0), muon, states: Vec::new() }
    }

    /// `gradients` has a list for each part of the batch.
    pub fn step<M: Module>(&mut self, module: M, gradients: Vec<Vec<Tensor<2>>>, rate: f64, workers: &Workers) -> M {
        let mut states = std::mem::take(&mut self.states).into_iter();
        let mut parts: Vec<_> = gradients.into_iter().map(Vec::into_iter).collect();
        let job = |(index, values)| (index, values, parts.iter_mut().flat_map(Iterator::next).collect(), states.next());
        let jobs: Vec<(_, _, Vec<_>, _)> = parameters::values(&module).into_iter().enumerate().map(job).collect();
        let updated = workers.map(jobs, |(index, values, gradients, state)| {
            let gradient = gradients.into_iter().reduce(|sum, part| sum + part).expect("a batch has a part");
            self.update(index == 0, values, gradient, state, rate)
        });
        let values;
        (values, self.states) = updated.into_iter().unzip();
        parameters::replaced(module, values)
    }

    fn update(
        &self,
        is_embedding: bool,
        values: Tensor<2>,
        gradient: Tensor<2>,
        state: Option<AdamWState<1>>,
        rate: f64,
    ) -> (Tensor<2>, AdamWState<1>) {
        let shape = values.dims();
        let gradient: Tensor<1> = gradient.flatten(0, 1);
        let is_matrix = shape[0] > 1;
        if let Some(muon) = self.muon.as_ref().filter(|_| is_matrix && !is_embedding) {
            // Burn keeps Muon's own momentum private, so Nesterov's is applied here.
            let start = || AdaptiveMomentumState::new(0, gradient.zeros_like(), gradient.zeros_like());
            let mut moments = state.map_or_else(start, |state| state.momentum);
            moments.moment_1 = moments.moment_1 * MUON_MOMENTUM + gradient.clone();
            let ahead = moments.moment_1.clone() * MUON_MOMENTUM + gradient;
            return (muon.step(rate, values, ahead.reshape(shape), None).0, AdamWState::new(moments));
        }
        let adam = if is_matrix { &self.for_matrices } else { &self.for_vectors };
        let (values, state) = adam.step(rate, values.flatten(0, 1), gradient, state);
        (values.reshape(shape), state.expect("AdamW has a state"))
    }

    pub fn moments(&self) -> Vec<Moments> {
        let paired = |AdamWState { momentum }: &AdamWState<1>| {
            floats(momentum.moment_1.clone()).into_iter().zip(floats(momentum.moment_2.clone())).collect()
        };
        self.states.iter().map(paired).collect()
    }

    pub fn restore(&mut self, moments: Vec<Moments>, steps_done: usize, device: &Device) {
        let tensor = |values: Vec<f32>| Tensor::<1>::from_floats(&values[..], device);
        let state = |moments: Moments| {
            let (first, second) = moments.into_iter().unzip();
            AdamWState::new(AdaptiveMomentumState::new(steps_done, tensor(first), tensor(second)))
        };
        self.states = moments.into_iter().map(state).collect();
    }
}
