//! Burn's AdamW, with its state in visiting order so that a checkpoint is plain data.

use burn::module::{ModuleMapper, Param};
use burn::optim::{AdamW, AdamWConfig, AdamWState, AdaptiveMomentumState, Optimizer as _};
use burn::prelude::*;
use burn::tensor::Gradients;
use kreyon_shared::language::weights::floats;

/// The first and second moment of each weight of one parameter.
pub type Moments = Vec<(f32, f32)>;

pub struct Optimizer {
    for_matrices: AdamW,
    /// Gains and biases do not decay.
    for_vectors: AdamW,
    states: Vec<AdamWState<1>>,
}

struct Update<'a> {
    optimizer: &'a mut Optimizer,
    earlier: std::vec::IntoIter<AdamWState<1>>,
    gradients: Gradients,
    learning_rate: f64,
}

impl Optimizer {
    pub fn new(weight_decay: f64) -> Self {
        let adam = |decay| AdamWConfig::new().with_beta_2(0.98).with_epsilon(1e-8).with_weight_decay(decay).build();
        Self { for_matrices: adam(weight_decay as f32), for_vectors: adam(0.0), states: Vec::new() }
    }

    pub fn step<M: Module>(&mut self, module: M, gradients: Gradients, learning_rate: f64) -> M {
        let earlier = std::mem::take(&mut self.states).into_iter();
        module.map(&mut Update { optimizer: self, earlier, gradients, learning_rate })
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

impl ModuleMapper for Update<'_> {
    fn map_float<const D: usize>(&mut self, param: Param<Tensor<D>>) -> Param<Tensor<D>> {
        let (id, tensor, _) = param.consume();
        let gradient = tensor.grad_remove(&mut self.gradients).expect("every parameter takes part in the loss");
        let shape = tensor.shape();
        let flat = |tensor: Tensor<D>| tensor.reshape([shape.num_elements()]);
        let adam = if D > 1 { &self.optimizer.for_matrices } else { &self.optimizer.for_vectors };
        let (updated, state) = adam.step(self.learning_rate, flat(tensor.inner()), flat(gradient), self.earlier.next());
        self.optimizer.states.extend(state);
        Param::initialized(id, Tensor::from_inner(updated.reshape(shape)).require_grad())
    }
}
