//! Languages on the two principal components of their features.

use super::atlas::{Atlas, Language};
use super::matrix::Matrix;
use anyhow::{Result, ensure};
use nalgebra::DMatrix;

/// A language that lacks more would be placed mostly by imputation.
const LEAST_KNOWN: f64 = 0.6;

pub struct Map<'a> {
    pub places: Vec<(&'a Language, [f64; 2])>,
    /// Each component's share of the variance.
    pub explained: [f64; 2],
}

impl<'a> Map<'a> {
    /// Of the well-described languages, and the `wanted` ones.
    pub fn new(atlas: &'a Atlas, features: &[usize], wanted: &[&Language]) -> Result<Self> {
        let is_shown = |&language: &&Language| {
            language.known_of(features) as f64 >= LEAST_KNOWN * features.len() as f64 || language.is_among(wanted)
        };
        let languages: Vec<&Language> = atlas.languages.iter().filter(is_shown).collect();
        let matrix = Matrix::one_hot(atlas, &languages, features, true);
        ensure!(matrix.rows.iter().any(|row| *row != matrix.rows[0]), "too few languages have these features");
        let is_present = |row: usize, column: usize| f64::from(matrix.rows[row][column] == Some(true));
        let mut centred = DMatrix::from_fn(languages.len(), matrix.width(), is_present);
        centred.column_iter_mut().for_each(|mut column| column.add_scalar_mut(-column.mean()));

        let total = centred.norm_squared();
        let parts = centred.svd(true, false);
        let (sizes, axes) = (parts.singular_values, parts.u.expect("it was asked for"));
        let place = |(row, language)| (language, [0, 1].map(|axis| axes[(row, axis)] * sizes[axis]));
        Ok(Self {
            places: languages.into_iter().enumerate().map(place).collect(),
            explained: [0, 1].map(|axis| sizes[axis].powi(2) / total),
        })
    }
}
