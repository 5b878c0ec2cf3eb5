//! How alike languages are, in their grammar and their words, and the trees and maps that follow from it.

mod atlas;
mod cldf;
pub mod figures;
mod map;
mod matrix;
mod similarity;
pub mod trees;

pub use atlas::{Atlas, FeatureSet, Language};
pub use map::Map;
pub use matrix::Matrix;
pub use similarity::{Agreement, Measure, Suggestion};
