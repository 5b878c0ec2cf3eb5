//! Operations that are slow on the CPU when composed of Burn's own.
//!
//! Each has a plain form, which defines it and which a GPU runs, and loops that the CPU runs instead.
//! The loops use one thread, since training and translation already run a batch's parts side by side.

mod attention;
mod cross_entropy;
mod elementwise;
#[cfg(feature = "training")]
mod gradient;
mod lanes;
#[cfg(all(feature = "training", target_arch = "x86_64"))]
mod product;
#[cfg(all(test, feature = "training"))]
mod tests;
#[cfg(all(feature = "training", target_arch = "x86_64"))]
mod tile;

pub use attention::{Attention, Block, Sight};
pub use cross_entropy::CrossEntropy;
pub use elementwise::{DroppedSum, Normalize, Rectify};
pub use lanes::{LANES, log_sum_exp};

use burn::backend::{Flex, TensorMetadata, flex::FlexTensor};
use burn::prelude::*;
use pulp::Simd;
use std::fmt::Debug;

const FEW_ROWS: std::ops::Range<usize> = 5..200;

/// Rows of `width` numbers.
#[derive(Clone, Copy)]
pub struct Matrix<'a> {
    values: &'a [f32],
    width: usize,
}

/// The result of a kernel's forward loops.
pub struct Output {
    values: Vec<f32>,
    width: usize,
    /// What the backward loops need beside the inputs.
    kept: Vec<f32>,
}

pub trait Kernel<const N: usize>: Clone + Debug + Send + 'static {
    fn plain(&self, inputs: [Tensor<2>; N]) -> Tensor<2>;

    fn forward(&self, simd: impl Simd, inputs: [Matrix; N]) -> Output;

    /// The gradient of each input, from that of the output.
    fn backward(&self, simd: impl Simd, inputs: [Matrix; N], kept: &[f32], gradient: &[f32]) -> [Vec<f32>; N];

    fn apply(self, inputs: [Tensor<2>; N]) -> Tensor<2> {
        if let Some(inputs) = all(&inputs, |input| input.try_into_primitive::<Flex>().ok()) {
            return Tensor::from_primitive::<Flex>(forward(&self, &inputs.map(packed)).0);
        }
        #[cfg(feature = "training")]
        if let Some(output) = gradient::track(&self, &inputs) {
            return output;
        }
        self.plain(inputs)
    }
}

pub fn is_cpu(device: &Device) -> bool {
    device.clone().inner() == Device::flex()
}

/// `[rows, inputs]` times the transpose of `[outputs, inputs]`.
pub fn project(inputs: Tensor<2>, weights: Tensor<2>) -> Tensor<2> {
    #[cfg(all(feature = "training", target_arch = "x86_64"))]
    if let Some(instructions) = tile::Instructions::available().find(|_| weights.is_require_grad()) {
        return product::Product(instructions).apply([inputs, weights]);
    }
    // The CPU copies the side that is transposed and the result, and with few rows those are the smaller.
    if FEW_ROWS.contains(&inputs.dims()[0]) && is_cpu(&inputs.device()) && !inputs.device().is_autodiff() {
        let product = weights.matmul(inputs.transpose()).transpose();
        return Tensor::from_primitive::<Flex>(packed(product.try_into_primitive::<Flex>().expect("it is on the CPU")));
    }
    inputs.matmul(weights.transpose())
}

/// A closure would not be inlined, and so would miss the processor's instruction set.
struct Forward<'a, K, const N: usize>(&'a K, [Matrix<'a>; N]);

impl<K: Kernel<N>, const N: usize> pulp::WithSimd for Forward<'_, K, N> {
    type Output = Output;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Output {
        self.0.forward(simd, self.1)
    }
}

impl<'a> Matrix<'a> {
    fn of(tensor: &'a FlexTensor) -> Self {
        Self { values: tensor.as_slice().expect("the tensor is packed"), width: tensor.shape()[1] }
    }

    #[inline(always)]
    fn starting_at(self, row: usize, column: usize) -> Self {
        Self { values: &self.values[row * self.width + column..], width: self.width }
    }

    #[inline(always)]
    fn rows(self) -> std::slice::ChunksExact<'a, f32> {
        self.values.chunks_exact(self.width)
    }
}

fn all<T, const N: usize>(inputs: &[Tensor<2>; N], convert: impl Fn(Tensor<2>) -> Option<T>) -> Option<[T; N]> {
    inputs.iter().cloned().map(convert).collect::<Option<Vec<T>>>()?.try_into().ok()
}

fn packed(tensor: FlexTensor) -> FlexTensor {
    if tensor.is_contiguous() { tensor } else { tensor.to_contiguous() }
}

fn tensor_of(values: Vec<f32>, width: usize) -> FlexTensor {
    let rows = values.len() / width;
    FlexTensor::from_data(TensorData::new(values, [rows, width]))
}

fn forward<const N: usize>(kernel: &impl Kernel<N>, inputs: &[FlexTensor; N]) -> (FlexTensor, Vec<f32>) {
    let Output { values, width, kept } = pulp::Arch::new().dispatch(Forward(kernel, inputs.each_ref().map(Matrix::of)));
    (tensor_of(values, width), kept)
}
