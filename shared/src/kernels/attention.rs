//! Attention over sentences that lie end to end, so that nothing is spent on padding.

use super::lanes::{add_scaled, dot, exp, largest, sum};
use super::{Kernel, Matrix, Output};
use burn::prelude::*;
use burn::tensor::activation::softmax;
use std::ops::Range;
use std::sync::Arc;

const UNSEEN: f32 = -1e9;

/// Rows of queries, and the rows of keys that they may see.
#[derive(Clone, Debug)]
pub struct Block {
    pub queries: Range<usize>,
    pub keys: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sight {
    /// The keys are another sentence's.
    Across,
    /// The queries are the last of the keys' own positions, and favour what is near.
    Around,
    /// The same, without the positions after their own.
    Back,
}

/// Takes queries `[rows, width]` and keys beside values `[other rows, 2 × width]`, and gives `[rows, width]`.
#[derive(Clone, Debug)]
pub struct Attention {
    /// Every query is in one.
    pub blocks: Arc<[Block]>,
    pub sight: Sight,
    pub heads: usize,
}

/// What one head of one query looks at.
struct Gaze {
    head: usize,
    query: usize,
    keys: Range<usize>,
    own_key: usize,
}

impl Attention {
    #[inline(always)]
    fn gazes(&self) -> impl Iterator<Item = Gaze> {
        let heads = self.blocks.iter().flat_map(|block| (0..self.heads).map(move |head| (block, head)));
        heads.flat_map(move |(block, head)| {
            block.queries.clone().map(move |query| {
                let own_key = (block.keys.end + query).saturating_sub(block.queries.end);
                let end = if self.sight == Sight::Back { own_key + 1 } else { block.keys.end };
                Gaze { head, query, keys: block.keys.start..end, own_key }
            })
        })
    }

    /// Each head minds distance a quarter as much as the one before.
    #[inline(always)]
    fn bias(&self, gaze: &Gaze, key: usize) -> f32 {
        let slope = if self.sight == Sight::Across { 0.0 } else { -0.5 / (1u32 << (2 * gaze.head).min(30)) as f32 };
        slope * key.abs_diff(gaze.own_key) as f32
    }
}

impl Kernel<2> for Attention {
    fn plain(&self, [queries, memory]: [Tensor<2>; 2]) -> Tensor<2> {
        let ([rows, width], [keys, _]) = (queries.dims(), memory.dims());
        let head_width = width / self.heads;
        let mut bias = vec![UNSEEN; self.heads * rows * keys];
        for gaze in self.gazes() {
            let row = &mut bias[(gaze.head * rows + gaze.query) * keys..];
            gaze.keys.clone().for_each(|key| row[key] = self.bias(&gaze, key));
        }
        let bias = Tensor::from_data(TensorData::new(bias, [self.heads, rows, keys]), &queries.device());
        // [heads, rows, head_width]
        let by_head = |matrix: Tensor<2>| {
            let [rows, _] = matrix.dims();
            matrix.reshape([rows, self.heads, head_width]).swap_dims(0, 1)
        };
        let [keys, values] = [0, width].map(|start| by_head(memory.clone().narrow(1, start, width)));
        let scores = by_head(queries).matmul(keys.transpose()) / (head_width as f32).sqrt() + bias;
        softmax(scores, 2).matmul(values).swap_dims(0, 1).reshape([rows, width])
    }

    #[inline(always)]
    fn forward(&self, [queries, memory]: [Matrix; 2]) -> Output {
        let (width, size) = (queries.width, queries.width / self.heads);
        let scale = (size as f32).sqrt().recip();
        let (mut mixed, mut all_shares) = (vec![0.0; queries.values.len()], Vec::new());
        for gaze in self.gazes() {
            let at = gaze.query * width + gaze.head * size;
            let key_at = |key: usize| key * memory.width + gaze.head * size;
            let first = all_shares.len();
            all_shares.resize(first + gaze.keys.len(), 0.0);
            let shares = &mut all_shares[first..];
            for (share, key) in shares.iter_mut().zip(gaze.keys.clone()) {
                let score = dot(&queries.values[at..][..size], &memory.values[key_at(key)..][..size]);
                *share = scale * score + self.bias(&gaze, key);
            }
            let top = largest(shares);
            for share in shares.iter_mut() {
                *share = exp(*share - top);
            }
            let whole = sum(shares).recip();
            for (share, key) in shares.iter_mut().zip(gaze.keys.clone()) {
                *share *= whole;
                add_scaled(&mut mixed[at..][..size], &memory.values[key_at(key) + width..][..size], *share);
            }
        }
        Output { values: mixed, width, kept: all_shares }
    }

    #[inline(always)]
    fn backward(&self, [queries, memory]: [Matrix; 2], mut all_shares: &[f32], gradient: &[f32]) -> [Vec<f32>; 2] {
        let (width, size) = (queries.width, queries.width / self.heads);
        let scale = (size as f32).sqrt().recip();
        let (mut of_queries, mut of_memory) = (vec![0.0; queries.values.len()], vec![0.0; memory.values.len()]);
        let mut of_shares = Vec::new();
        for gaze in self.gazes() {
            let at = gaze.query * width + gaze.head * size;
            let key_at = |key: usize| key * memory.width + gaze.head * size;
            let (query, slope) = (&queries.values[at..][..size], &gradient[at..][..size]);
            let shares = all_shares.split_off(..gaze.keys.len()).expect("one for each key");
            of_shares.clear();
            let mut mean = 0.0;
            for (share, key) in shares.iter().zip(gaze.keys.clone()) {
                let found = dot(slope, &memory.values[key_at(key) + width..][..size]);
                mean += share * found;
                of_shares.push(found);
            }
            for ((&share, of_share), key) in shares.iter().zip(&of_shares).zip(gaze.keys.clone()) {
                let of_score = scale * share * (of_share - mean);
                add_scaled(&mut of_queries[at..][..size], &memory.values[key_at(key)..][..size], of_score);
                add_scaled(&mut of_memory[key_at(key)..][..size], query, of_score);
                add_scaled(&mut of_memory[key_at(key) + width..][..size], slope, share);
            }
        }
        [of_queries, of_memory]
    }
}
