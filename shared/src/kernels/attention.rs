//! Attention over sentences that lie end to end, so that the CPU spends nothing on padding.

use super::lanes::{add_scaled, dot, softmax};
use super::{Kernel, Matrix, Output};
use burn::prelude::*;
use burn::tensor::activation;
use pulp::Simd;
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
    /// The queries are the keys' own positions, and favour what is near.
    Around,
    /// The same, without the positions after their own, and with this many keys before the first query.
    Back(usize),
}

/// Takes queries `[rows, width]` and keys beside values `[other rows, 2 × width]`, and gives `[rows, width]`.
#[derive(Clone, Debug)]
pub struct Attention {
    /// Every query is in one, in order. The plain form needs as many in each.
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
    fn gazes<'a>(&self, blocks: &'a [Block]) -> impl Iterator<Item = Gaze> + use<'a> {
        let (sight, heads) = (self.sight, self.heads);
        let heads = blocks.iter().flat_map(move |block| (0..heads).map(move |head| (block, head)));
        heads.flat_map(move |(block, head)| {
            block.queries.clone().map(move |query| {
                let own_key = block.keys.start + query - block.queries.start;
                let (own_key, end) = match sight {
                    Sight::Back(earlier) => (own_key + earlier, block.keys.end.min(own_key + earlier + 1)),
                    _ => (own_key, block.keys.end),
                };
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

    /// `[blocks, keys, 2 × width]`. Gathering is slow to differentiate, so rows that are in place stay there.
    fn keys_by_block(&self, memory: Tensor<2>) -> Tensor<3> {
        let ([rows, width], count) = (memory.dims(), self.blocks.len());
        let starts = || self.blocks.iter().map(|block| block.keys.start);
        let longest = self.blocks.iter().map(|block| block.keys.len()).max().unwrap_or(0);
        if rows % count == 0 && longest <= rows / count && starts().eq((0..rows).step_by(rows / count)) {
            return memory.reshape([count, rows / count, width]);
        }
        let wanted: Vec<u32> =
            starts().flat_map(|start| start..start + longest).map(|row| row.min(rows - 1) as u32).collect();
        let wanted = Tensor::from_data(TensorData::from(&wanted[..]), &memory.device());
        memory.select(0, wanted).reshape([count, longest, width])
    }
}

impl Kernel<2> for Attention {
    fn plain(&self, [queries, memory]: [Tensor<2>; 2]) -> Tensor<2> {
        let ([rows, width], device, memory) = (queries.dims(), queries.device(), self.keys_by_block(memory));
        let ([count, keys, _], size) = (memory.dims(), width / self.heads);
        let length = rows / count;
        assert!(self.blocks.iter().all(|block| block.queries.len() == length), "the queries are padded");

        let mut bias = vec![UNSEEN; self.heads * length * keys];
        for (gaze, row) in self.gazes(&[Block { queries: 0..length, keys: 0..keys }]).zip(bias.chunks_mut(keys)) {
            gaze.keys.clone().for_each(|key| row[key] = self.bias(&gaze, key));
        }
        let bias = Tensor::from_data(TensorData::new(bias, [1, self.heads, length, keys]), &device);
        let padding =
            self.blocks.iter().flat_map(|block| (0..keys).map(|key| if key < block.keys.len() { 0.0 } else { UNSEEN }));
        let padding = Tensor::from_data(TensorData::new(padding.collect(), [count, 1, 1, keys]), &device);

        // [blocks, heads, positions, size]
        let queries = queries.reshape([count, length, self.heads, size]).swap_dims(1, 2);
        let memory = memory.reshape([count, keys, 2 * self.heads, size]).swap_dims(1, 2);
        let [keys, values] = [0, self.heads].map(|first| memory.clone().narrow(1, first, self.heads));
        let scores = queries.matmul(keys.transpose()) / (size as f32).sqrt() + bias + padding;
        activation::softmax(scores, 3).matmul(values).swap_dims(1, 2).reshape([rows, width])
    }

    #[inline(always)]
    fn forward(&self, simd: impl Simd, [queries, memory]: [Matrix; 2]) -> Output {
        let (width, size) = (queries.width, queries.width / self.heads);
        let scale = (size as f32).sqrt().recip();
        let (mut mixed, mut all_shares) = (vec![0.0; queries.values.len()], Vec::new());
        for gaze in self.gazes(&self.blocks) {
            let at = gaze.query * width + gaze.head * size;
            let key_at = |key: usize| key * memory.width + gaze.head * size;
            let first = all_shares.len();
            all_shares.resize(first + gaze.keys.len(), 0.0);
            let shares = &mut all_shares[first..];
            for (share, key) in shares.iter_mut().zip(gaze.keys.clone()) {
                let score = dot(simd, &queries.values[at..][..size], &memory.values[key_at(key)..][..size]);
                *share = scale * score + self.bias(&gaze, key);
            }
            softmax(simd, shares);
            for (share, key) in shares.iter().zip(gaze.keys.clone()) {
                add_scaled(simd, &mut mixed[at..][..size], &memory.values[key_at(key) + width..][..size], *share);
            }
        }
        Output { values: mixed, width, kept: all_shares }
    }

    #[inline(always)]
    fn backward(
        &self,
        simd: impl Simd,
        [queries, memory]: [Matrix; 2],
        mut all_shares: &[f32],
        gradient: &[f32],
    ) -> [Vec<f32>; 2] {
        let (width, size) = (queries.width, queries.width / self.heads);
        let scale = (size as f32).sqrt().recip();
        let (mut of_queries, mut of_memory) = (vec![0.0; queries.values.len()], vec![0.0; memory.values.len()]);
        let mut of_shares = Vec::new();
        for gaze in self.gazes(&self.blocks) {
            let at = gaze.query * width + gaze.head * size;
            let key_at = |key: usize| key * memory.width + gaze.head * size;
            let (query, slope) = (&queries.values[at..][..size], &gradient[at..][..size]);
            let shares = all_shares.split_off(..gaze.keys.len()).expect("one for each key");
            of_shares.clear();
            let mut mean = 0.0;
            for (share, key) in shares.iter().zip(gaze.keys.clone()) {
                let found = dot(simd, slope, &memory.values[key_at(key) + width..][..size]);
                mean += share * found;
                of_shares.push(found);
            }
            for ((&share, of_share), key) in shares.iter().zip(&of_shares).zip(gaze.keys.clone()) {
                let of_score = scale * share * (of_share - mean);
                add_scaled(simd, &mut of_queries[at..][..size], &memory.values[key_at(key)..][..size], of_score);
                add_scaled(simd, &mut of_memory[key_at(key)..][..size], query, of_score);
                add_scaled(simd, &mut of_memory[key_at(key) + width..][..size], slope, share);
            }
        }
        [of_queries, of_memory]
    }
}
