//! A module's parameters as plain data, in the order that Burn visits them.

use crate::container::{LoadError, malformed};
use burn::module::{ModuleMapper, ModuleVisitor, Param};
use burn::prelude::*;
use serde::{Deserialize, Serialize};

/// How many neighbouring weights share one scale.
const BLOCK: usize = 64;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weights(Vec<Parameter>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Parameter {
    shape: Vec<usize>,
    values: Values,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Values {
    Float(Vec<f32>),
    Int8 { scales: Vec<f32>, steps: Vec<i8> },
}

impl Values {
    fn into_floats(self) -> Vec<f32> {
        match self {
            Self::Float(values) => values,
            Self::Int8 { scales, steps } => (steps.chunks(BLOCK).zip(scales))
                .flat_map(|(block, scale)| block.iter().map(move |&step| f32::from(step) * scale))
                .collect(),
        }
    }
}

/// Reads a tensor back from its device, and waits for it.
pub fn floats<const D: usize>(tensor: Tensor<D>) -> Vec<f32> {
    tensor.into_data().iter().collect()
}

impl Weights {
    pub fn of(module: &impl Module) -> Self {
        let mut weights = Self(Vec::new());
        module.visit(&mut weights);
        weights
    }

    /// How many numbers each parameter has.
    pub fn sizes(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|parameter| parameter.shape.iter().fold(1, |size, &length| length.saturating_mul(size)))
    }

    pub fn is_finite(&self) -> bool {
        self.0.iter().all(|parameter| {
            let (Values::Float(floats) | Values::Int8 { scales: floats, .. }) = &parameter.values;
            floats.iter().all(|value| value.is_finite())
        })
    }

    /// The mean of weights that have the same shapes.
    pub fn mean(all: &[Self]) -> Self {
        let parameter = |(index, first): (usize, &Parameter)| {
            let mut sums = vec![0.0; first.shape.iter().product()];
            for weights in all {
                let values = weights.0[index].values.clone().into_floats();
                sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value / all.len() as f32);
            }
            Parameter { shape: first.shape.clone(), values: Values::Float(sums) }
        };
        Self(all[0].0.iter().enumerate().map(parameter).collect())
    }

    /// Stores matrices in 8 bits. Vectors are few and sensitive, so they stay as they are.
    pub fn quantized(mut self) -> Self {
        for Parameter { shape, values } in &mut self.0 {
            if let (Values::Float(floats), 2..) = (&*values, shape.len()) {
                let largest = |block: &[f32]| block.iter().fold(f32::MIN_POSITIVE, |most, value| most.max(value.abs()));
                let scales: Vec<f32> = floats.chunks(BLOCK).map(|block| largest(block) / 127.0).collect();
                let step = |(at, value): (usize, &f32)| (value / scales[at / BLOCK]).round() as i8;
                *values = Values::Int8 { steps: floats.iter().enumerate().map(step).collect(), scales };
            }
        }
        self
    }

    /// Replaces the parameters of `module`, which must have the same shapes.
    pub fn load_into<M: Module>(self, module: M, device: &Device) -> Result<M, LoadError> {
        let mut loader = Loader { stored: self.0.into_iter(), device, fits: true };
        let module = module.map(&mut loader);
        if loader.fits && loader.stored.next().is_none() {
            Ok(module)
        } else {
            Err(malformed("the weights do not fit the architecture"))
        }
    }
}

impl ModuleVisitor for Weights {
    fn visit_float<const D: usize>(&mut self, param: &Param<Tensor<D>>) {
        let tensor = param.val();
        self.0.push(Parameter { shape: tensor.dims().to_vec(), values: Values::Float(floats(tensor)) });
    }
}

struct Loader<'a> {
    stored: std::vec::IntoIter<Parameter>,
    device: &'a Device,
    fits: bool,
}

impl ModuleMapper for Loader<'_> {
    fn map_float<const D: usize>(&mut self, param: Param<Tensor<D>>) -> Param<Tensor<D>> {
        // The lazy shape spares drawing the random weights that are about to be replaced.
        let shape = param.lazy_shape();
        let stored = self.stored.next().filter(|stored| stored.shape == shape.dims::<D>());
        match stored.map(|stored| stored.values.into_floats()) {
            Some(values) if values.len() == shape.num_elements() => {
                let tensor = Tensor::from_data(TensorData::new(values, shape), self.device);
                Param::initialized(param.id, tensor.set_require_grad(self.device.is_autodiff()))
            }
            _ => {
                self.fits = false;
                param
            }
        }
    }
}
