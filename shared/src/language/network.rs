//! The neural language model: tied embeddings around a Transformer or an LSTM.

use super::{batch::Batch, lstm::Lstm, transformer::Transformer};
use crate::container::require;
use burn::module::{Initializer, Param};
use burn::nn::{Dropout, DropoutConfig};
use burn::prelude::*;
use burn::tensor::{activation::log_softmax, module::embedding};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Architecture {
    pub body: Body,
    pub width: usize,
    pub layers: usize,
    /// The most tokens that a prediction looks back on.
    pub context: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Body {
    Lstm,
    Transformer { heads: usize },
}

impl Architecture {
    pub fn check(&self) -> Result<(), &'static str> {
        require((1..=4096).contains(&self.width), "width must be from 1 to 4096")?;
        require((1..=64).contains(&self.layers), "layers must be from 1 to 64")?;
        require((4..=1024).contains(&self.context), "context must be from 4 to 1024")?;
        match self.body {
            Body::Transformer { heads } => {
                require(heads <= 64 && self.width.is_multiple_of(heads), "heads must divide width, and be at most 64")
            }
            Body::Lstm => Ok(()),
        }
    }
}

#[derive(Module, Debug)]
pub struct Network {
    /// `[vocabulary, width]`
    embedding: Param<Tensor<2>>,
    output_bias: Param<Tensor<1>>,
    layers: Layers,
    dropout: Dropout,
}

#[derive(Module, Debug)]
enum Layers {
    Lstm(Lstm),
    Transformer(Transformer),
}

impl Network {
    pub fn new(architecture: &Architecture, vocabulary: usize, dropout: f64, device: &Device) -> Self {
        let &Architecture { body, width, layers, .. } = architecture;
        let dropout = DropoutConfig::new(dropout).init();
        let std = 0.5 / (width as f64).sqrt();
        Self {
            embedding: Initializer::Normal { mean: 0.0, std }.init([vocabulary, width], device),
            output_bias: Initializer::Zeros.init([vocabulary], device),
            layers: match body {
                Body::Lstm => Layers::Lstm(Lstm::new(width, layers, &dropout, device)),
                Body::Transformer { heads } => {
                    Layers::Transformer(Transformer::new(width, layers, heads, &dropout, device))
                }
            },
            dropout,
        }
    }

    /// The natural log probability of each target, `[rows, length]`; 0 where it is not scored.
    pub fn log_probs(&self, batch: Batch) -> Tensor<2> {
        let [rows, length] = batch.inputs.dims();
        let table = self.embedding.val();
        let [_, width] = table.dims();
        let inputs = embedding(table.clone(), batch.inputs).reshape([rows * length, width]);
        let inputs = self.dropout.forward(inputs * (width as f32).sqrt());
        let hidden = match &self.layers {
            Layers::Lstm(lstm) => lstm.forward(inputs, batch.reach),
            Layers::Transformer(transformer) => transformer.forward(inputs, batch.reach),
        };
        // [rows * length, vocabulary]
        let logits = hidden.matmul(table.transpose()) + self.output_bias.val().unsqueeze();
        let targets = batch.targets.reshape([rows * length, 1]);
        log_softmax(logits, 1).gather(1, targets).reshape([rows, length]) * batch.scored
    }
}
