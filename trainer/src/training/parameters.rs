//! A module's parameters as a list in visiting order. A vector is a matrix of one row.

use burn::module::{ModuleMapper, ModuleVisitor, Param};
use burn::prelude::*;
use burn::tensor::Gradients;

struct Collect(Vec<Tensor<2>>, Option<Gradients>);

struct Replace(std::vec::IntoIter<Tensor<2>>);

pub fn values(module: &impl Module) -> Vec<Tensor<2>> {
    let mut found = Collect(Vec::new(), None);
    module.visit(&mut found);
    found.0
}

pub fn gradients(module: &impl Module, gradients: Gradients) -> Vec<Tensor<2>> {
    let mut found = Collect(Vec::new(), Some(gradients));
    module.visit(&mut found);
    found.0
}

pub fn replaced<M: Module>(module: M, values: Vec<Tensor<2>>) -> M {
    module.map(&mut Replace(values.into_iter()))
}

/// The same weights at the roots of a graph of their own, which no other thread has to wait for.
pub fn detached<M: Module>(module: M) -> M {
    let values = values(&module);
    replaced(module, values)
}

impl ModuleVisitor for Collect {
    fn visit_float<const D: usize>(&mut self, param: &Param<Tensor<D>>) {
        let tensor = match &mut self.1 {
            Some(gradients) => param.val().grad_remove(gradients).expect("every parameter takes part in the loss"),
            None => param.val().inner(),
        };
        let (size, columns) = (tensor.shape().num_elements(), tensor.dims()[D - 1]);
        self.0.push(tensor.reshape([size / columns, columns]));
    }
}

impl ModuleMapper for Replace {
    fn map_float<const D: usize>(&mut self, param: Param<Tensor<D>>) -> Param<Tensor<D>> {
        let values = self.0.next().expect("one for each parameter").reshape(param.lazy_shape());
        Param::initialized(param.id, Tensor::from_inner(values).require_grad())
    }
}
