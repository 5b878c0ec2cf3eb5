//! Enters a kernel into Burn's automatic differentiation.

use super::{Kernel, Matrix, all, forward, packed, tensor_of};
use burn::backend::autodiff::checkpoint::{base::Checkpointer, strategy::NoCheckpointing};
use burn::backend::autodiff::grads::Gradients;
use burn::backend::autodiff::ops::{Backward, Ops, OpsKind};
use burn::backend::{Autodiff, Flex, flex::FlexTensor};
use burn::prelude::*;

#[derive(Debug)]
struct Step<K>(K);

struct Loops<'a, K, const N: usize>(&'a K, [Matrix<'a>; N], &'a [f32], &'a [f32]);

impl<K: Kernel<N>, const N: usize> pulp::WithSimd for Loops<'_, K, N> {
    type Output = [Vec<f32>; N];

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, simd: S) -> Self::Output {
        self.0.backward(simd, self.1, self.2, self.3)
    }
}

/// `None` unless every input is on the CPU and takes gradients.
pub fn track<const N: usize>(kernel: &impl Kernel<N>, inputs: &[Tensor<2>; N]) -> Option<Tensor<2>> {
    let tracked = all(inputs, |input| input.try_into_primitive::<Autodiff<Flex>>().ok())?;
    let nodes = tracked.each_ref().map(|input| input.node());
    let inputs = tracked.map(|input| packed(input.into_primitive()));
    let (output, kept) = forward(kernel, &inputs);
    let output = match Step(kernel.clone()).prepare::<NoCheckpointing>(nodes).compute_bound().stateful() {
        OpsKind::Tracked(operation) => operation.finish((inputs, kept), output),
        OpsKind::UnTracked(operation) => operation.finish(output),
    };
    Some(Tensor::from_primitive::<Autodiff<Flex>>(output))
}

impl<K: Kernel<N>, const N: usize> Backward<Flex, N> for Step<K> {
    type State = ([FlexTensor; N], Vec<f32>);

    fn backward(self, operation: Ops<Self::State, N>, gradients: &mut Gradients, _: &mut Checkpointer) {
        let (inputs, kept) = &operation.state;
        let inputs = inputs.each_ref().map(Matrix::of);
        let gradient = packed(gradients.consume::<Flex>(&operation.node));
        let found = pulp::Arch::new().dispatch(Loops(&self.0, inputs, kept, Matrix::of(&gradient).values));
        for ((parent, values), input) in operation.parents.into_iter().zip(found).zip(inputs) {
            if let Some(parent) = parent {
                gradients.register::<Flex>(parent.id, tensor_of(values, input.width));
            }
        }
    }
}
