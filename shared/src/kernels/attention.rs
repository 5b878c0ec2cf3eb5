//! Attention over sentences that lie end to end, so that the CPU spends nothing on padding.

use super::lanes::{dots, mix, softmax};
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
    block_keys: usize,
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
                Gaze { block_keys: block.keys.len(), head, query, keys: block.keys.start..end, own_key }
            })
        })
    }

    /// Each head minds distance a quarter as much as the one before.
    #[inline(always)]
    fn bias(&self, gaze: &Gaze, key: usize) -> f32 {
        let slope = if self.sight == Sight::Across { 0.0 } else { -0.5 / (1u32 << (2 * gaze.head).min(30)) as f32 };
        slope * (key as i32 - gaze.own_key as i32).abs() as f32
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
            let (column, at) = (gaze.head * size, gaze.query * width + gaze.head * size);
            let first = all_shares.len();
            all_shares.resize(first + gaze.block_keys, 0.0);
            let shares = &mut all_shares[first..][..gaze.keys.len()];
            dots(simd, shares, &queries.values[at..][..size], memory.starting_at(gaze.keys.start, column));
            for (share, key) in shares.iter_mut().zip(gaze.keys.clone()) {
                *share = scale * *share + self.bias(&gaze, key);
            }
            softmax(simd, shares);
            mix(simd, &mut mixed[at..][..size], shares.iter(), memory.starting_at(gaze.keys.start, width + column));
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
        let (scale, gradient) = ((size as f32).sqrt().recip(), Matrix { values: gradient, width });
        let (mut of_queries, mut of_memory) = (vec![0.0; queries.values.len()], vec![0.0; memory.values.len()]);
        let mut of_scores = Vec::new();
        for Block { queries: rows, keys } in self.blocks.iter() {
            for column in (0..width).step_by(size) {
                // Both are `[queries, keys]`, with 0 for a key out of sight.
                let shares = all_shares.split_off(..rows.len() * keys.len()).expect("one for each pair");
                of_scores.resize(shares.len(), 0.0);
                let by_query = shares.chunks(keys.len()).zip(of_scores.chunks_mut(keys.len()));
                for (query, (shares, found)) in rows.clone().zip(by_query) {
                    let at = query * width + column;
                    dots(simd, found, &gradient.values[at..][..size], memory.starting_at(keys.start, width + column));
                    let mean: f32 = shares.iter().zip(&*found).map(|(share, found)| share * found).sum();
                    found.iter_mut().zip(shares).for_each(|(found, share)| *found = scale * share * (*found - mean));
                    mix(simd, &mut of_queries[at..][..size], found.iter(), memory.starting_at(keys.start, column));
                }
                for (index, key) in keys.clone().enumerate() {
                    for (half, weights, factors) in [(0, &of_scores[..], queries), (width, shares, gradient)] {
                        let found = &mut of_memory[key * memory.width + half + column..][..size];
                        mix(
                            simd,
                            found,
                            weights[index..].iter().step_by(keys.len()),
                            factors.starting_at(rows.start, column),
                        );
                    }
                }
            }
        }
        [of_queries, of_memory]
    }
}
