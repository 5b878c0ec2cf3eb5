//! Training's matrix products in 16-bit integers, which x86 multiplies at up to twice the rate of floats.
//! No kept crate has this product.
//!
//! Each run of [`TERMS`] terms is scaled to a length below 2¹⁵. So every term fits in 16 bits, no sum of products
//! overflows 32, and the error is about 2 in 10,000 of the run's length, which is less than bfloat16's.

use super::lanes::{LANES, ROUNDER, dot};
use super::tile::{COLUMNS, Instructions, Pair, ROWS};
use super::{Kernel, Matrix, Output};
use burn::prelude::*;
use pulp::Simd;

const TERMS: usize = 512;
const LENGTH: f32 = 32_000.0;
/// This many panels of columns stay in the second-level cache.
const CACHED_PANELS: usize = 6;
/// Pairs between panels, so that their starts do not compete for one place in the cache.
const GAP: usize = 16;

/// `[rows, inputs]` times the transpose of `[outputs, inputs]`.
#[derive(Clone, Debug)]
pub struct Product(pub Instructions);

/// One run of terms of one side of a product, in panels of `N` rows or columns of the result.
struct Run<const N: usize> {
    panels: Vec<Pair>,
    pairs: usize,
    /// What 1 stands for, in each row or column.
    units: Vec<f32>,
}

impl Kernel<2> for Product {
    fn plain(&self, [inputs, weights]: [Tensor<2>; 2]) -> Tensor<2> {
        inputs.matmul(weights.transpose())
    }

    #[inline(always)]
    fn forward(&self, simd: impl Simd, [inputs, weights]: [Matrix; 2]) -> Output {
        let width = weights.rows().len();
        let mut values = vec![0.0; inputs.rows().len() * width];
        for start in (0..inputs.width).step_by(TERMS) {
            let (left, right) = (Run::of_rows(simd, inputs, start), Run::of_rows(simd, weights, start));
            self.add::<true>(&mut values, width, &left, &right.by_pair());
        }
        Output { values, width, kept: Vec::new() }
    }

    #[inline(always)]
    fn backward(&self, simd: impl Simd, [inputs, weights]: [Matrix; 2], _: &[f32], gradient: &[f32]) -> [Vec<f32>; 2] {
        let gradient = Matrix { values: gradient, width: weights.rows().len() };
        let [mut of_inputs, mut of_weights] = [vec![0.0; inputs.values.len()], vec![0.0; weights.values.len()]];
        for start in (0..gradient.width).step_by(TERMS) {
            let (left, right) = (Run::of_rows(simd, gradient, start), Run::of_columns(weights, start));
            self.add::<true>(&mut of_inputs, inputs.width, &left, &right);
        }
        for start in (0..inputs.rows().len()).step_by(TERMS) {
            let (left, right) = (Run::of_columns(gradient, start), Run::of_columns(inputs, start));
            self.add::<false>(&mut of_weights, inputs.width, &left, &right);
        }
        [of_inputs, of_weights]
    }
}

impl Product {
    #[inline(always)]
    fn add<const BY_ROW: bool>(&self, result: &mut [f32], width: usize, left: &Run<ROWS>, right: &Run<COLUMNS>) {
        let (row_units, column_units) = (left.units.as_chunks::<ROWS>().0, right.units.as_chunks::<COLUMNS>().0);
        for (group, column_units) in column_units.chunks(CACHED_PANELS).enumerate() {
            for (index, (rows, row_units)) in result.chunks_mut(ROWS * width).zip(row_units).enumerate() {
                for (panel, column_units) in (group * CACHED_PANELS..).zip(column_units) {
                    let sums = self.0.tile::<BY_ROW>(left.panel(index), right.panel(panel));
                    for ((row, sums), row_unit) in rows.chunks_exact_mut(width).zip(&sums).zip(row_units) {
                        let row = &mut row[panel * COLUMNS..];
                        // With a known length the loop is unrolled.
                        match row.first_chunk_mut::<COLUMNS>() {
                            Some(whole) => add_scaled(whole, sums, *row_unit, column_units),
                            None => add_scaled(row, sums, *row_unit, column_units),
                        }
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn add_scaled(row: &mut [f32], sums: &[i32; COLUMNS], row_unit: f32, column_units: &[f32; COLUMNS]) {
    for ((value, &sum), column_unit) in row.iter_mut().zip(sums).zip(column_units) {
        *value += sum as f32 * row_unit * column_unit;
    }
}

/// The least length keeps squares that underflow from being scaled past 16 bits.
#[inline(always)]
fn unit(squares: f32) -> f32 {
    (squares.sqrt() + 1e-15) / LENGTH
}

#[inline(always)]
fn whole(value: f32) -> u32 {
    (value + ROUNDER).to_bits() & 0xffff
}

impl<const N: usize> Run<N> {
    #[inline(always)]
    fn zeros(size: usize, terms: usize) -> Self {
        let (count, pairs) = (size.div_ceil(N), terms.div_ceil(2));
        Self { panels: vec![0; count * (pairs * N + GAP)], pairs, units: vec![0.0; count * N] }
    }

    #[inline(always)]
    fn panel(&self, index: usize) -> &[Pair] {
        &self.panels[index * (self.pairs * N + GAP)..][..self.pairs * N]
    }

    /// For sums along each row. A panel is `[N][pairs]`.
    #[inline(always)]
    fn of_rows<S: Simd>(simd: S, matrix: Matrix, start: usize) -> Self {
        let terms = TERMS.min(matrix.width - start);
        let mut run = Self::zeros(matrix.rows().len(), terms);
        for (index, (row, row_unit)) in matrix.rows().zip(&mut run.units).enumerate() {
            let row = &row[start..][..terms];
            let (most, rest) = row.split_at(terms - terms % LANES);
            *row_unit = unit(rest.iter().fold(dot(simd, most, most), |squares, value| squares + value * value));
            let (factor, pairs) = (row_unit.recip(), &mut run.panels[index * run.pairs + index / N * GAP..]);
            for (term, value) in pulp::bytemuck::cast_slice_mut::<_, u16>(pairs).iter_mut().zip(row) {
                *term = whole(value * factor) as u16;
            }
        }
        run
    }

    /// Turns each panel into `[pairs][N]`.
    #[inline(always)]
    fn by_pair(mut self) -> Self {
        let mut rows = vec![0; self.pairs * N];
        for panel in self.panels.chunks_exact_mut(self.pairs * N + GAP) {
            rows.copy_from_slice(&panel[..self.pairs * N]);
            for (index, row) in rows.chunks_exact(self.pairs).enumerate() {
                for (line, &pair) in panel.as_chunks_mut::<N>().0.iter_mut().zip(row) {
                    line[index] = pair;
                }
            }
        }
        self
    }

    /// For sums down each column. A panel is `[pairs][N]`.
    #[inline(always)]
    fn of_columns(matrix: Matrix, start: usize) -> Self {
        let (width, terms) = (matrix.width, TERMS.min(matrix.rows().len() - start));
        let (values, mut run) = (&matrix.values[start * width..][..terms * width], Self::zeros(width, terms));
        for row in values.chunks_exact(width) {
            for (squares, value) in run.units.iter_mut().zip(row) {
                *squares += value * value;
            }
        }
        let mut factors = vec![0.0; run.units.len()];
        for (squares, factor) in run.units.iter_mut().zip(&mut factors) {
            *squares = unit(*squares);
            *factor = squares.recip();
        }
        let (zeros, mut line) = (vec![0.0; width], vec![0; run.units.len()]);
        for (index, rows) in values.chunks(2 * width).enumerate() {
            let (first, second) = rows.split_at(width);
            let second = if second.is_empty() { &zeros } else { second };
            for (((pair, first), second), factor) in line.iter_mut().zip(first).zip(second).zip(&factors) {
                *pair = whole(first * factor) | whole(second * factor) << 16;
            }
            for (panel, part) in run.panels.chunks_exact_mut(run.pairs * N + GAP).zip(line.as_chunks::<N>().0) {
                panel[index * N..][..N].copy_from_slice(part);
            }
        }
        run
    }
}
