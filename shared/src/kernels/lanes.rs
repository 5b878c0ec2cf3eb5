//! Arithmetic on slices in SIMD. All of it is inlined, so that it takes the instruction set of its caller.

use pulp::Simd;

/// The most numbers in one register.
pub const LANES: usize = 16;

/// The lengths must be a multiple of [`LANES`].
#[inline(always)]
pub fn dot<S: Simd>(simd: S, left: &[f32], right: &[f32]) -> f32 {
    let mut totals = simd.splat_f32s(0.0);
    for (&left, &right) in S::as_simd_f32s(left).0.iter().zip(S::as_simd_f32s(right).0) {
        totals = simd.mul_add_e_f32s(left, right, totals);
    }
    simd.reduce_sum_f32s(totals)
}

/// The lengths must be a multiple of [`LANES`].
#[inline(always)]
pub fn add_scaled<S: Simd>(simd: S, sums: &mut [f32], values: &[f32], scale: f32) {
    for (sum, &value) in S::as_mut_simd_f32s(sums).0.iter_mut().zip(S::as_simd_f32s(values).0) {
        *sum = simd.mul_add_e_f32s(simd.splat_f32s(scale), value, *sum);
    }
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
    // Adding this leaves the nearest whole number in the low bits.
    const ROUNDER: f32 = 12_582_912.0;
    let x = if x < -40.0 { -40.0 } else { x };
    let rounded = x * std::f32::consts::LOG2_E + ROUNDER;
    let rest = x - (rounded - ROUNDER) * std::f32::consts::LN_2;
    let series = 1.0 + rest * (1.0 + rest * (0.5 + rest * (1.0 / 6.0 + rest * (1.0 / 24.0 + rest * (1.0 / 120.0)))));
    series * f32::from_bits(rounded.to_bits().wrapping_add(127) << 23)
}
