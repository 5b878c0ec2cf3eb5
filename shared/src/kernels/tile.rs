//! The innermost loop of a product of 16-bit integers, for each instruction set.

use pulp::x86::V3;
use std::arch::x86_64::_mm512_dpwssd_epi32;

/// A tile of the result fills 12 registers, or does so twice with AVX2.
pub const ROWS: usize = 6;
pub const COLUMNS: usize = 32;

/// Two terms that follow each other in a sum, the first in the low half.
pub type Pair = u32;

pulp::simd_type!({
    pub struct Vnni {
        avx512f: f!("avx512f"),
        avx512vnni: f!("avx512vnni"),
    }
});

#[derive(Clone, Copy, Debug)]
pub enum Instructions {
    Vnni(Vnni),
    Avx2(V3),
}

impl Instructions {
    /// Those that the processor has, the fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Vnni::try_new().map(Self::Vnni).into_iter().chain(V3::try_new().map(Self::Avx2))
    }

    /// `right` is `[pairs][COLUMNS]`. `left` is `[ROWS][pairs]` if `BY_ROW`, and otherwise `[pairs][ROWS]`.
    #[inline(never)]
    pub fn tile<const BY_ROW: bool>(self, left: &[Pair], right: &[Pair]) -> [[i32; COLUMNS]; ROWS] {
        match self {
            Self::Vnni(simd) => simd.vectorize(
                #[inline(always)]
                || {
                    // SAFETY: a `Vnni` exists only on a processor with this instruction.
                    #[allow(unsafe_code)]
                    let add_products = |sum, left, right| unsafe { _mm512_dpwssd_epi32(sum, left, right) };
                    pulp::cast(sums::<_, BY_ROW>(left, right, 0, |pair| pulp::cast([pair; 16]), add_products))
                },
            ),
            Self::Avx2(simd) => simd.vectorize(
                #[inline(always)]
                || {
                    let add_products =
                        |sum, left, right| simd.avx2._mm256_add_epi32(sum, simd.avx2._mm256_madd_epi16(left, right));
                    let mut tile = [[[0; 16]; 2]; ROWS];
                    for half in 0..2 {
                        let found = sums::<_, BY_ROW>(left, right, half, |pair| pulp::cast([pair; 8]), add_products);
                        for (row, found) in tile.iter_mut().zip(found) {
                            row[half] = pulp::cast::<_, [i32; 16]>(found);
                        }
                    }
                    pulp::cast(tile)
                },
            ),
        }
    }
}

/// Two registers of sums for each row, from registers `2 × part` and the next of each line of `right`.
#[inline(always)]
fn sums<Register: pulp::bytemuck::Pod, const BY_ROW: bool>(
    left: &[Pair],
    right: &[Pair],
    part: usize,
    splat: impl Fn(Pair) -> Register,
    add_products: impl Fn(Register, Register, Register) -> Register,
) -> [[Register; 2]; ROWS] {
    let (lines, lanes) = (right.as_chunks::<COLUMNS>().0, size_of::<Register>() / size_of::<Pair>());
    let by_pair = &left.as_chunks::<ROWS>().0[..lines.len()];
    let mut by_row = [left; ROWS];
    for (index, row) in by_row.iter_mut().enumerate() {
        *row = &left[index * lines.len()..][..lines.len()];
    }
    let mut sums = [[splat(0); 2]; ROWS];
    for (at, line) in lines.iter().enumerate() {
        let columns: [Register; 2] =
            pulp::bytemuck::pod_read_unaligned(pulp::bytemuck::cast_slice(&line[2 * part * lanes..][..2 * lanes]));
        for (row, sums) in sums.iter_mut().enumerate() {
            let factor = splat(if BY_ROW { by_row[row][at] } else { by_pair[at][row] });
            *sums = [add_products(sums[0], factor, columns[0]), add_products(sums[1], factor, columns[1])];
        }
    }
    sums
}
