//! Training's matrix products in bfloat16, which AVX-512 multiplies at twice the rate of 32-bit floats.
//! Sums, weights and all else stay in 32 bits. No kept crate has this product.

use super::{Kernel, Matrix, Output};
use burn::prelude::*;
use std::arch::x86_64::{__m512, _mm512_dpbf16_ps, _mm512_setzero_ps};
use std::ops::Range;

/// A tile of the result has this many rows and columns, in 16 registers.
const ROWS: usize = 8;
const COLUMNS: usize = 32;
/// The sum is taken in steps of this many pairs.
const PAIRS: usize = 16;
/// This many steps of this many panels of columns stay in the second-level cache.
const BLOCK_STEPS: usize = 16;
const BLOCK_PANELS: usize = 16;

/// `[rows, inputs]` times the transpose of `[outputs, inputs]`.
#[derive(Clone, Debug)]
pub struct Product(());

/// One side of a product, as pairs of bfloat16 in the order `[panel][step][PAIRS × N]`.
struct Packed<const N: usize> {
    pairs: Vec<u32>,
    steps: usize,
    /// The rows or columns of the result.
    size: usize,
}

impl Product {
    /// `None` if the processor lacks the instructions.
    pub fn new() -> Option<Self> {
        (is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bf16")).then_some(Self(()))
    }

    #[allow(unsafe_code)]
    fn multiply<const BY_ROW: bool>(&self, left: &Packed<ROWS>, right: &Packed<COLUMNS>) -> Vec<f32> {
        // SAFETY: a `Product` exists only on a processor with the features that `multiply` enables.
        unsafe { multiply::<BY_ROW>(left, right) }
    }
}

impl Kernel<2> for Product {
    fn plain(&self, [inputs, weights]: [Tensor<2>; 2]) -> Tensor<2> {
        inputs.matmul(weights.transpose())
    }

    #[inline(always)]
    fn forward(&self, [inputs, weights]: [Matrix; 2]) -> Output {
        let weights = Packed::along_rows::<false>(weights);
        let values = self.multiply::<true>(&Packed::along_rows::<true>(inputs), &weights);
        Output { values, width: weights.size, kept: Vec::new() }
    }

    #[inline(always)]
    fn backward(&self, [inputs, weights]: [Matrix; 2], _: &[f32], gradient: &[f32]) -> [Vec<f32>; 2] {
        let gradient = Matrix { values: gradient, width: weights.rows().len() };
        [
            self.multiply::<true>(&Packed::along_rows::<true>(gradient), &Packed::along_columns(weights)),
            self.multiply::<false>(&Packed::along_columns(gradient), &Packed::along_columns(inputs)),
        ]
    }
}

#[inline(always)]
fn pair(first: f32, second: f32) -> u32 {
    (first.to_bits().wrapping_add(0x8000) >> 16) | (second.to_bits().wrapping_add(0x8000) & 0xffff_0000)
}

/// The `N` values from `start`, with zeros past the end.
#[inline(always)]
fn padded<const N: usize>(values: &[f32], start: usize) -> [f32; N] {
    let rest = values.get(start..).unwrap_or_default();
    match rest.first_chunk() {
        Some(&whole) => whole,
        None => std::array::from_fn(|at| rest.get(at).copied().unwrap_or(0.0)),
    }
}

impl<const N: usize> Packed<N> {
    #[inline(always)]
    fn zeros(size: usize, terms: usize) -> Self {
        let steps = terms.div_ceil(2 * PAIRS);
        Self { pairs: vec![0; size.div_ceil(N) * steps * PAIRS * N], steps, size }
    }

    /// For a sum along each row. A step is `[N][PAIRS]` if `BY_ROW`, and otherwise `[PAIRS][N]`.
    #[inline(always)]
    fn along_rows<const BY_ROW: bool>(matrix: Matrix) -> Self {
        let mut packed = Self::zeros(matrix.rows().len(), matrix.width);
        for (index, row) in matrix.rows().enumerate() {
            for step in 0..packed.steps {
                let values: [f32; 2 * PAIRS] = padded(row, step * 2 * PAIRS);
                let tile = &mut packed.pairs[(index / N * packed.steps + step) * PAIRS * N..][..PAIRS * N];
                for at in 0..PAIRS {
                    let place = if BY_ROW { index % N * PAIRS + at } else { at * N + index % N };
                    tile[place] = pair(values[2 * at], values[2 * at + 1]);
                }
            }
        }
        packed
    }

    /// For a sum down each column. A step is `[PAIRS][N]`.
    #[inline(always)]
    fn along_columns(matrix: Matrix) -> Self {
        let mut packed = Self::zeros(matrix.width, matrix.rows().len());
        for (step, rows) in matrix.values.chunks(2 * PAIRS * matrix.width).enumerate() {
            for panel in 0..matrix.width.div_ceil(N) {
                let tile = &mut packed.pairs[(panel * packed.steps + step) * PAIRS * N..][..PAIRS * N];
                for (pairs, rows) in tile.as_chunks_mut::<N>().0.iter_mut().zip(rows.chunks(2 * matrix.width)) {
                    let (first, second) = rows.split_at(matrix.width);
                    let (first, second) = (padded::<N>(first, panel * N), padded::<N>(second, panel * N));
                    for at in 0..N {
                        pairs[at] = pair(first[at], second[at]);
                    }
                }
            }
        }
        packed
    }

    #[inline(always)]
    fn part(&self, panel: usize, steps: &Range<usize>) -> &[u32] {
        &self.pairs[(panel * self.steps + steps.start) * PAIRS * N..][..steps.len() * PAIRS * N]
    }
}

#[target_feature(enable = "avx512f,avx512bf16")]
fn multiply<const BY_ROW: bool>(left: &Packed<ROWS>, right: &Packed<COLUMNS>) -> Vec<f32> {
    let blocks = |count: usize, size: usize| (0..count).step_by(size).map(move |start| start..count.min(start + size));
    let mut result = vec![0.0; left.size * right.size];
    for panels in blocks(right.size.div_ceil(COLUMNS), BLOCK_PANELS) {
        for steps in blocks(left.steps, BLOCK_STEPS) {
            for (index, rows) in result.chunks_mut(ROWS * right.size).enumerate() {
                for panel in panels.clone() {
                    let sums = tile::<BY_ROW>(left.part(index, &steps), right.part(panel, &steps));
                    for (row, sums) in rows.chunks_exact_mut(right.size).zip(sums) {
                        let (row, sums) = (&mut row[panel * COLUMNS..], pulp::cast::<_, [f32; COLUMNS]>(sums));
                        match row.first_chunk_mut::<COLUMNS>() {
                            Some(whole) => *whole = std::array::from_fn(|at| whole[at] + sums[at]),
                            None => row.iter_mut().zip(sums).for_each(|(value, sum)| *value += sum),
                        }
                    }
                }
            }
        }
    }
    result
}

#[inline]
#[target_feature(enable = "avx512f,avx512bf16")]
fn tile<const BY_ROW: bool>(left: &[u32], right: &[u32]) -> [[__m512; 2]; ROWS] {
    let mut sums = [[_mm512_setzero_ps(); 2]; ROWS];
    for (left, right) in left.as_chunks::<{ PAIRS * ROWS }>().0.iter().zip(right.as_chunks::<{ PAIRS * COLUMNS }>().0) {
        for (at, columns) in right.as_chunks::<COLUMNS>().0.iter().enumerate() {
            let [low, high]: [[u32; 16]; 2] = pulp::cast(*columns);
            for (row, sums) in sums.iter_mut().enumerate() {
                let factor = pulp::cast([left[if BY_ROW { row * PAIRS + at } else { at * ROWS + row }]; 16]);
                sums[0] = _mm512_dpbf16_ps(sums[0], factor, pulp::cast(low));
                sums[1] = _mm512_dpbf16_ps(sums[1], factor, pulp::cast(high));
            }
        }
    }
    sums
}
