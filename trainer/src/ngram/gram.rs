//! An n-gram in one number, which hashes and sorts fast.

const TOKEN_BITS: usize = 21;

/// Its length is known from where it is kept. Grams of one length sort by their tokens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Gram(u128);

impl Gram {
    pub fn of(tokens: &[u32]) -> Self {
        Self(tokens.iter().fold(0, |packed, &token| packed << TOKEN_BITS | u128::from(token)))
    }

    /// Without the last token.
    pub fn history(self) -> Self {
        Self(self.0 >> TOKEN_BITS)
    }

    /// The last `length` tokens.
    pub fn suffix(self, length: usize) -> Self {
        Self(self.0 & ((1 << (length * TOKEN_BITS)) - 1))
    }

    pub fn tokens(self, length: usize) -> Vec<u32> {
        (0..length).rev().map(|at| Self(self.0 >> (at * TOKEN_BITS)).suffix(1).0 as u32).collect()
    }
}
