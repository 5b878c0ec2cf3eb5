//! A pre-norm causal Transformer. Positions enter as a distance penalty on attention (ALiBi),
//! so a sentence scores the same wherever it sits in a row.

use burn::nn::{Dropout, LayerNorm, LayerNormConfig, Linear, LinearConfig};
use burn::prelude::*;
use burn::tensor::activation::{relu, softmax};

const UNSEEN: f32 = -1e9;

#[derive(Module, Debug)]
pub struct Transformer {
    blocks: Vec<Block>,
    norm: LayerNorm,
    heads: usize,
}

#[derive(Module, Debug)]
struct Block {
    attention_norm: LayerNorm,
    query: Linear,
    key: Linear,
    value: Linear,
    attended: Linear,
    feed_norm: LayerNorm,
    widen: Linear,
    narrow: Linear,
    dropout: Dropout,
}

impl Transformer {
    pub fn new(width: usize, layers: usize, heads: usize, dropout: &Dropout, device: &Device) -> Self {
        let linear = |inputs, outputs| LinearConfig::new(inputs, outputs).with_bias(false).init(device);
        let norm = || LayerNormConfig::new(width).init(device);
        let block = |_| Block {
            attention_norm: norm(),
            query: linear(width, width),
            key: linear(width, width),
            value: linear(width, width),
            attended: linear(width, width),
            feed_norm: norm(),
            widen: linear(width, 4 * width),
            narrow: linear(4 * width, width),
            dropout: dropout.clone(),
        };
        Self { blocks: (0..layers).map(block).collect(), norm: norm(), heads }
    }

    /// `[rows * length, width]` in and out; `reach` is `[rows, length]`.
    pub fn forward(&self, inputs: Tensor<2>, reach: Tensor<2>) -> Tensor<2> {
        let bias = self.attention_bias(reach);
        self.norm.forward(self.blocks.iter().fold(inputs, |hidden, block| block.forward(hidden, bias.clone())))
    }

    /// `[rows, heads, length, length]`: hides the future and other sentences, and favours what is near.
    fn attention_bias(&self, reach: Tensor<2>) -> Tensor<4> {
        let [rows, length] = reach.dims();
        let device = reach.device();
        // The future gets a distance that no position reaches.
        let distance = |at: usize| (at / length).checked_sub(at % length).unwrap_or(length) as f32;
        let distances = TensorData::new((0..length * length).map(distance).collect(), [1, 1, length, length]);
        let distances = Tensor::<4>::from_data(distances, &device);
        let slope = |head: usize| -(-6.0 * head as f32 / self.heads as f32).exp2();
        let slopes = TensorData::new((0..self.heads).map(slope).collect(), [1, self.heads, 1, 1]);
        let beyond = (distances.clone() - reach.reshape([rows, 1, length, 1])).clamp(0.0, 1.0);
        beyond * UNSEEN + distances * Tensor::<4>::from_data(slopes, &device)
    }
}

impl Block {
    fn forward(&self, hidden: Tensor<2>, bias: Tensor<4>) -> Tensor<2> {
        let [rows, heads, length, _] = bias.dims();
        let [positions, width] = hidden.dims();
        let head_width = width / heads;
        let normed = self.attention_norm.forward(hidden.clone());
        // [rows, heads, length, head_width]
        let project =
            |linear: &Linear| linear.forward(normed.clone()).reshape([rows, length, heads, head_width]).swap_dims(1, 2);
        let scores = project(&self.query).matmul(project(&self.key).transpose()) / (head_width as f32).sqrt();
        let mixed = softmax(scores + bias, 3).matmul(project(&self.value));
        let mixed = mixed.swap_dims(1, 2).reshape([positions, width]);
        let hidden = hidden + self.dropout.forward(self.attended.forward(mixed));

        let wide = relu(self.widen.forward(self.feed_norm.forward(hidden.clone())));
        hidden + self.dropout.forward(self.narrow.forward(wide))
    }
}
