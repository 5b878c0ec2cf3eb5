//! Training's matrix products in bfloat16, which AVX-512 multiplies at twice the rate of 32-bit floats.
//! Sums, weights and all else stay in 32 bits. No kept crate has this product.

use super::{Kernel, Matrix, Output};
use burn::prelude::*;
use pulp::Simd;
use std::arch::x86_64::*;
use std::ops::Range;

/// A tile of the result has this many rows and columns, in 16 registers.
const ROWS: usize = 8;
const COLUMNS: usize = 32;
/// The sum is taken in steps of this many pairs; a term's fellow is this many terms on.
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
}

#[allow(unsafe_code)]
impl Kernel<2> for Product {
    fn plain(&self, [inputs, weights]: [Tensor<2>; 2]) -> Tensor<2> {
        inputs.matmul(weights.transpose())
    }

    fn forward(&self, _: impl Simd, [inputs, weights]: [Matrix; 2]) -> Output {
        // SAFETY: a `Product` exists only on a processor with the features that these functions enable.
        let values =
            unsafe { multiply::<true>(&Packed::along_rows::<true>(inputs), &Packed::along_rows::<false>(weights)) };
        Output { values, width: weights.rows().len(), kept: Vec::new() }
    }

    fn backward(&self, _: impl Simd, [inputs, weights]: [Matrix; 2], _: &[f32], gradient: &[f32]) -> [Vec<f32>; 2] {
        let gradient = Matrix { values: gradient, width: weights.rows().len() };
        // SAFETY: as above.
        unsafe {
            [
                multiply::<true>(&Packed::along_rows::<true>(gradient), &Packed::along_columns(weights)),
                multiply::<false>(&Packed::along_columns(gradient), &Packed::along_columns(inputs)),
            ]
        }
    }
}

/// The `N` values from `start`, with zeros past the end.
#[inline(always)]
fn padded<const N: usize>(values: &[f32], start: usize) -> [f32; N] {
    #[cold]
    #[inline(never)]
    fn at_the_end<const N: usize>(values: &[f32], start: usize) -> [f32; N] {
        std::array::from_fn(|at| values.get(start + at).copied().unwrap_or(0.0))
    }
    match values.get(start..).and_then(<[f32]>::first_chunk) {
        Some(&whole) => whole,
        None => at_the_end(values, start),
    }
}

/// Each of `first` beside its fellow of `second`, rounded.
#[inline]
#[target_feature(enable = "avx512f,avx512bf16")]
fn interleaved(first: [f32; 16], second: [f32; 16]) -> [u32; 16] {
    let rounded = |values| _mm512_add_epi32(pulp::cast(values), _mm512_set1_epi32(0x8000));
    let high = _mm512_and_si512(rounded(second), _mm512_set1_epi32(!0xffff));
    pulp::cast(_mm512_or_si512(_mm512_srli_epi32::<16>(rounded(first)), high))
}

impl<const N: usize> Packed<N> {
    #[inline(always)]
    fn zeros(size: usize, terms: usize) -> Self {
        let steps = terms.div_ceil(2 * PAIRS);
        Self { pairs: vec![0; size.div_ceil(N) * steps * PAIRS * N], steps, size }
    }

    /// For a sum along each row. A step is `[N][PAIRS]` if `BY_ROW`, and otherwise `[PAIRS][N]`.
    #[target_feature(enable = "avx512f,avx512bf16")]
    fn along_rows<const BY_ROW: bool>(matrix: Matrix) -> Self {
        let mut packed = Self::zeros(matrix.rows().len(), matrix.width);
        for (index, row) in matrix.rows().enumerate() {
            let tiles = packed.pairs[index / N * packed.steps * PAIRS * N..].chunks_exact_mut(PAIRS * N);
            for (step, tile) in tiles.take(packed.steps).enumerate() {
                let pairs = interleaved(padded(row, 2 * step * PAIRS), padded(row, (2 * step + 1) * PAIRS));
                if BY_ROW {
                    tile.as_chunks_mut().0[index % N] = pairs;
                } else {
                    tile.chunks_exact_mut(N).zip(pairs).for_each(|(line, pair)| line[index % N] = pair);
                }
            }
        }
        packed
    }

    /// For a sum down each column. A step is `[PAIRS][N]`.
    #[target_feature(enable = "avx512f,avx512bf16")]
    fn along_columns(matrix: Matrix) -> Self {
        let mut packed = Self::zeros(matrix.width, matrix.rows().len());
        for (step, rows) in matrix.values.chunks(2 * PAIRS * matrix.width).enumerate() {
            let rows: [&[f32]; 2 * PAIRS] =
                std::array::from_fn(|row| rows.get(row * matrix.width..(row + 1) * matrix.width).unwrap_or_default());
            for start in (0..matrix.width).step_by(16) {
                for at in 0..PAIRS {
                    let pairs = interleaved(padded(rows[at], start), padded(rows[PAIRS + at], start));
                    for (column, pairs) in (start..matrix.width).step_by(N).zip(pairs.chunks_exact(N.min(16))) {
                        let line = (column / N * packed.steps + step) * PAIRS + at;
                        packed.pairs[line * N + column % N..][..pairs.len()].copy_from_slice(pairs);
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
