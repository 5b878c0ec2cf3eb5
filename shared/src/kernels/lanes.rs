//! Arithmetic on slices in SIMD. All of it is inlined, so that it takes the instruction set of its caller.

use super::Matrix;
use pulp::Simd;

/// The most numbers in one register.
pub const LANES: usize = 16;
/// Sums that are kept in registers side by side, so that none waits for its last step.
const GROUP: usize = 4;
/// Adding this leaves the nearest whole number in the low bits.
pub const ROUNDER: f32 = 12_582_912.0;

/// The lengths must be a multiple of [`LANES`].
#[inline(always)]
pub fn dot<S: Simd>(simd: S, left: &[f32], right: &[f32]) -> f32 {
    let mut totals = simd.splat_f32s(0.0);
    for (&left, &right) in S::as_simd_f32s(left).0.iter().zip(S::as_simd_f32s(right).0) {
        totals = simd.mul_add_e_f32s(left, right, totals);
    }
    simd.reduce_sum_f32s(totals)
}

/// The product of `factor` with the start of each row. Its length must be a multiple of [`LANES`].
#[inline(always)]
pub fn dots<S: Simd>(simd: S, products: &mut [f32], factor: &[f32], rows: Matrix) {
    let factors = S::as_simd_f32s(factor).0;
    let (groups, rest) = products.as_chunks_mut::<GROUP>();
    for (index, group) in groups.iter_mut().enumerate() {
        let mut starts = [factors; GROUP];
        for (row, start) in (index * GROUP..).zip(&mut starts) {
            *start = &S::as_simd_f32s(&rows.values[row * rows.width..]).0[..factors.len()];
        }
        let mut totals = [simd.splat_f32s(0.0); GROUP];
        for (at, &factor) in factors.iter().enumerate() {
            for (total, start) in totals.iter_mut().zip(starts) {
                *total = simd.mul_add_e_f32s(factor, start[at], *total);
            }
        }
        for (product, total) in group.iter_mut().zip(totals) {
            *product = simd.reduce_sum_f32s(total);
        }
    }
    for (row, product) in (groups.len() * GROUP..).zip(rest) {
        *product = dot(simd, factor, &rows.values[row * rows.width..][..factor.len()]);
    }
}

/// Adds the start of each row, times its weight, to `sums`, whose length must be a multiple of [`LANES`].
#[inline(always)]
pub fn mix<'a, S: Simd>(simd: S, sums: &mut [f32], weights: impl Iterator<Item = &'a f32> + Clone, rows: Matrix) {
    let (groups, rest) = S::as_mut_simd_f32s(sums).0.as_chunks_mut::<GROUP>();
    for (index, group) in groups.iter_mut().enumerate() {
        mix_registers(simd, group, weights.clone(), rows.starting_at(0, index * GROUP * S::F32_LANES));
    }
    for (index, register) in (groups.len() * GROUP..).zip(rest) {
        mix_registers(simd, std::array::from_mut(register), weights.clone(), rows.starting_at(0, index * S::F32_LANES));
    }
}

#[inline(always)]
fn mix_registers<'a, S: Simd, const N: usize>(
    simd: S,
    sums: &mut [S::f32s; N],
    weights: impl Iterator<Item = &'a f32>,
    rows: Matrix,
) {
    let mut totals = *sums;
    for (row, &weight) in weights.enumerate() {
        let values = S::as_simd_f32s(&rows.values[row * rows.width..][..N * S::F32_LANES]).0;
        for (total, &value) in totals.iter_mut().zip(values) {
            *total = simd.mul_add_e_f32s(simd.splat_f32s(weight), value, *total);
        }
    }
    *sums = totals;
}

#[inline(always)]
pub fn sum<S: Simd>(simd: S, values: &[f32]) -> f32 {
    let (registers, rest) = S::as_simd_f32s(values);
    let mut totals = simd.partial_load_f32s(rest);
    for &register in registers {
        totals = simd.add_f32s(totals, register);
    }
    simd.reduce_sum_f32s(totals)
}

/// Replaces logits by probabilities, and gives the logarithm of what their exponentials added up to.
#[inline(always)]
pub fn softmax<S: Simd>(simd: S, values: &mut [f32]) -> f32 {
    let (registers, rest) = S::as_simd_f32s(values);
    let mut tops = simd.splat_f32s(f32::MIN);
    for &register in registers {
        tops = simd.max_f32s(tops, register);
    }
    let top = rest.iter().fold(simd.reduce_max_f32s(tops), |top, &value| top.max(value));
    for value in values.iter_mut() {
        *value = exp(*value - top);
    }
    let total = sum(simd, values);
    for value in values.iter_mut() {
        *value *= total.recip();
    }
    top + total.ln()
}

pub fn log_sum_exp(values: &[f32]) -> f32 {
    struct Total(Vec<f32>);

    impl pulp::WithSimd for Total {
        type Output = f32;

        #[inline(always)]
        fn with_simd<S: Simd>(mut self, simd: S) -> f32 {
            softmax(simd, &mut self.0)
        }
    }
    pulp::Arch::new().dispatch(Total(values.to_vec()))
}

/// For `x` up to about 0, to six digits. It stops falling at e⁻⁴⁰, since subnormal numbers are slow.
#[inline(always)]
pub fn exp(x: f32) -> f32 {
    let x = if x < -40.0 { -40.0 } else { x };
    let rounded = x * std::f32::consts::LOG2_E + ROUNDER;
    let rest = x - (rounded - ROUNDER) * std::f32::consts::LN_2;
    let series = 1.0 + rest * (1.0 + rest * (0.5 + rest * (1.0 / 6.0 + rest * (1.0 / 24.0 + rest * (1.0 / 120.0)))));
    series * f32::from_bits(rounded.to_bits().wrapping_add(127) << 23)
}
