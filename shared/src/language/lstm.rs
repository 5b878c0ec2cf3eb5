//! A stacked LSTM that forgets its state where a row's next sentence starts, which Burn's cannot.

use burn::nn::{Dropout, Linear, LinearConfig};
use burn::prelude::*;
use burn::tensor::activation::{sigmoid, tanh};

#[derive(Module, Debug)]
pub struct Lstm {
    layers: Vec<Layer>,
    dropout: Dropout,
}

/// Each product gives all four gates.
#[derive(Module, Debug)]
struct Layer {
    from_input: Linear,
    from_state: Linear,
}

impl Lstm {
    pub fn new(width: usize, layers: usize, dropout: &Dropout, device: &Device) -> Self {
        let gates = LinearConfig::new(width, 4 * width);
        let layer =
            |_| Layer { from_input: gates.init(device), from_state: gates.clone().with_bias(false).init(device) };
        Self { layers: (0..layers).map(layer).collect(), dropout: dropout.clone() }
    }

    /// `[rows * length, width]` in and out; `reach` is `[rows, length]`.
    pub fn forward(&self, inputs: Tensor<2>, reach: Tensor<2>) -> Tensor<2> {
        let [rows, length] = reach.dims();
        let [_, width] = inputs.dims();
        let carries = reach.clamp_max(1.0).chunk(length, 1);
        // `length` tensors of [rows, width]
        let mut steps = inputs.reshape([rows, length * width]).chunk(length, 1);
        for layer in &self.layers {
            let mut state = Tensor::<2>::zeros([rows, width], &carries[0].device());
            let mut cell = state.clone();
            for (step, carry) in steps.iter_mut().zip(&carries) {
                let gates = layer.from_input.forward(step.clone()) + layer.from_state.forward(state * carry.clone());
                let gate = |index: usize| gates.clone().narrow(1, index * width, width);
                cell = sigmoid(gate(0)) * cell * carry.clone() + sigmoid(gate(1)) * tanh(gate(2));
                state = sigmoid(gate(3)) * tanh(cell.clone());
                *step = self.dropout.forward(state.clone());
            }
        }
        Tensor::cat(steps, 1).reshape([rows * length, width])
    }
}
