//! Arithmetic on slices, in a shape that the compiler turns into SIMD.
//! All of it is inlined, so that it takes the instruction set of its caller.

/// Sums keep this many running totals, so they round alike on every processor.
pub const LANES: usize = 16;

/// The lengths must be a multiple of [`LANES`].
#[inline(always)]
pub fn dot(left: &[f32], right: &[f32]) -> f32 {
    let mut totals = [0.0; LANES];
    for (left, right) in left.as_chunks::<LANES>().0.iter().zip(right.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            totals[lane] += left[lane] * right[lane];
        }
    }
    gathered(totals, |a, b| a + b)
}

/// The lengths must be a multiple of [`LANES`].
#[inline(always)]
pub fn add_scaled(sums: &mut [f32], values: &[f32], scale: f32) {
    for (sums, values) in sums.as_chunks_mut::<LANES>().0.iter_mut().zip(values.as_chunks::<LANES>().0) {
        let (mut found, values) = (*sums, *values);
        for lane in 0..LANES {
            found[lane] += scale * values[lane];
        }
        *sums = found;
    }
}

#[inline(always)]
fn gathered(mut lanes: [f32; LANES], join: impl Fn(f32, f32) -> f32) -> f32 {
    for half in [8, 4, 2, 1] {
        for lane in 0..half {
            lanes[lane] = join(lanes[lane], lanes[lane + half]);
        }
    }
    lanes[0]
}

#[inline(always)]
fn reduced(values: &[f32], start: f32, join: impl Fn(f32, f32) -> f32) -> f32 {
    let (chunks, rest) = values.as_chunks::<LANES>();
    let mut totals = [start; LANES];
    for chunk in chunks {
        for lane in 0..LANES {
            totals[lane] = join(totals[lane], chunk[lane]);
        }
    }
    let mut total = gathered(totals, &join);
    for &value in rest {
        total = join(total, value);
    }
    total
}

#[inline(always)]
pub fn sum(values: &[f32]) -> f32 {
    reduced(values, 0.0, |a, b| a + b)
}

#[inline(always)]
pub fn largest(values: &[f32]) -> f32 {
    reduced(values, f32::MIN, |a, b| if a > b { a } else { b })
}

#[inline(always)]
pub fn log_sum_exp(values: &[f32]) -> f32 {
    let top = largest(values);
    let (chunks, rest) = values.as_chunks::<LANES>();
    let mut totals = [0.0; LANES];
    for chunk in chunks {
        for lane in 0..LANES {
            totals[lane] += exp(chunk[lane] - top);
        }
    }
    top + (sum(&totals) + rest.iter().map(|value| exp(value - top)).sum::<f32>()).ln()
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
