//! A pre-norm Transformer encoder-decoder with one embedding table and no biases.

use crate::container::require;
use crate::kernels::{Attention, Block, DroppedSum, Kernel, LANES, Normalize, Rectify, Sight, is_cpu, project};
use burn::module::{Initializer, Param};
use burn::prelude::*;
use serde::{Deserialize, Serialize};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Architecture {
    pub width: usize,
    pub feed_width: usize,
    pub heads: usize,
    pub encoder_layers: usize,
    pub decoder_layers: usize,
}

impl Architecture {
    pub fn check(&self) -> Result<(), &'static str> {
        let within = |sizes: [usize; 2], most| sizes.iter().all(|size| (1..=most).contains(size));
        require(within([self.width, self.feed_width], 8192), "widths must be from 1 to 8192")?;
        require(within([self.encoder_layers, self.decoder_layers], 64), "layers must be from 1 to 64")?;
        require(self.width.is_multiple_of(self.heads.saturating_mul(LANES)), "width must be a multiple of 16 × heads")
    }
}

#[derive(Module, Debug)]
pub struct Network {
    /// `[vocabulary, width]`. Training tells it from the other matrices by its being first.
    embedding: Param<Tensor<2>>,
    output_gain: Param<Tensor<1>>,
    encoder: Vec<(Heads, Feed)>,
    decoder: Vec<(Heads, Heads, Feed)>,
    heads: usize,
}

#[derive(Module, Debug)]
struct Heads {
    query: Projection,
    key_and_value: Projection,
    output: Projection,
}

#[derive(Module, Debug)]
struct Feed {
    widen: Projection,
    narrow: Projection,
}

#[derive(Module, Debug)]
struct Projection {
    /// `[outputs, inputs]`, which is the faster layout for a few rows.
    weight: Param<Tensor<2>>,
}

/// Sentences end to end.
#[derive(Default)]
pub struct Packed {
    pub tokens: Vec<u32>,
    /// Without padding.
    pub spans: Vec<Range<usize>>,
}

/// Encoded sources, as each decoder layer's keys and values.
pub struct Memory(Vec<Tensor<2>>);

/// Each decoder layer's keys and values so far, `[hypotheses, steps, 2 × width]`.
#[derive(Default)]
pub struct Cache(Vec<Tensor<3>>);

/// The default drops nothing.
#[derive(Default)]
pub struct Dropout {
    pub rate: f32,
    pub seed: u32,
}

impl Packed {
    /// A GPU needs them padded to one length, and reads four at a time.
    pub fn of(sentences: &[impl AsRef<[u32]>], is_padded: bool) -> Self {
        let longest = sentences.iter().map(|tokens| tokens.as_ref().len()).max().filter(|_| is_padded);
        let mut packed = Self::default();
        for tokens in sentences {
            let start = packed.tokens.len();
            packed.tokens.extend(tokens.as_ref());
            packed.spans.push(start..packed.tokens.len());
            packed.tokens.resize(longest.map_or(packed.tokens.len(), |longest| start + longest.next_multiple_of(4)), 0);
        }
        packed
    }

    /// Each sentence with its padding.
    fn rows(&self) -> impl Iterator<Item = Range<usize>> {
        let starts = self.spans.iter().map(|span| span.start);
        starts.clone().zip(starts.skip(1).chain([self.tokens.len()])).map(|(start, end)| start..end)
    }

    fn positions(&self) -> impl Iterator<Item = usize> {
        self.rows().flat_map(|rows| 0..rows.len())
    }

    /// 1 for each token, and 0 for padding.
    pub fn mask(&self) -> Vec<f32> {
        let mut mask = vec![0.0; self.tokens.len()];
        self.spans.iter().for_each(|span| mask[span.clone()].fill(1.0));
        mask
    }
}

impl Dropout {
    fn sum(&mut self, hidden: Tensor<2>, change: Tensor<2>) -> Tensor<2> {
        if self.rate == 0.0 {
            return hidden + change;
        }
        self.seed = self.seed.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        DroppedSum { rate: self.rate, seed: self.seed }.apply([hidden, change])
    }
}

impl Network {
    pub fn new(architecture: &Architecture, vocabulary: usize, device: &Device) -> Self {
        let &Architecture { width, feed_width, heads, encoder_layers, decoder_layers } = architecture;
        let matrix = |outputs, inputs: usize, gain: f64| {
            Initializer::Normal { mean: 0.0, std: gain / (inputs as f64).sqrt() }.init([outputs, inputs], device)
        };
        let projection = |outputs, inputs, gain| Projection { weight: matrix(outputs, inputs, gain) };
        // Each layer starts out close to passing its input on.
        let attention = || Heads {
            query: projection(width, width, 0.7),
            key_and_value: projection(2 * width, width, 0.7),
            output: projection(width, width, 0.3),
        };
        let feed = || Feed { widen: projection(feed_width, width, 0.7), narrow: projection(width, feed_width, 0.3) };
        Self {
            embedding: matrix(vocabulary, width, 1.0),
            output_gain: Initializer::Constant { value: 0.5 }.init([width], device),
            encoder: (0..encoder_layers).map(|_| (attention(), feed())).collect(),
            decoder: (0..decoder_layers).map(|_| (attention(), attention(), feed())).collect(),
            heads,
        }
    }

    pub fn pack(&self, sentences: &[impl AsRef<[u32]>]) -> Packed {
        Packed::of(sentences, !is_cpu(&self.embedding.val().device()))
    }

    pub fn encode(&self, sources: &Packed, dropout: &mut Dropout) -> Memory {
        let around = self.attention(Sight::Around, sources.rows(), sources.spans.iter().cloned());
        let mut hidden = self.embed(&sources.tokens, sources.positions(), dropout);
        for (heads, feed) in &self.encoder {
            let attended = heads.attend(hidden.clone(), |normed| heads.key_and_value.of(normed), &around);
            hidden = feed.forward(dropout.sum(hidden, attended), dropout);
        }
        let normed = Normalize.apply([hidden]);
        Memory(self.decoder.iter().map(|(_, across, _)| across.key_and_value.of(normed.clone())).collect())
    }

    /// The logits of the token after each of `targets`' tokens, `[tokens, vocabulary]`.
    pub fn logits(&self, sources: &Packed, targets: &Packed, dropout: &mut Dropout) -> Tensor<2> {
        let memory = self.encode(sources, dropout);
        let back = self.attention(Sight::Back(0), targets.rows(), targets.spans.iter().cloned());
        let across = self.attention(Sight::Across, targets.rows(), sources.spans.iter().cloned());
        let inputs = self.embed(&targets.tokens, targets.positions(), dropout);
        self.decode(inputs, &memory, [back, across], |_, own| own, dropout)
    }

    /// The logits of each hypothesis' next token. Hypothesis `i` extends number `parents[i]` of the last
    /// call by `tokens[i]`, and reads the rows `sources[i]` of `memory`.
    pub fn step(
        &self,
        memory: &Memory,
        cache: &mut Cache,
        parents: &[u32],
        tokens: &[u32],
        sources: impl Iterator<Item = Range<usize>>,
    ) -> Tensor<2> {
        let earlier = std::mem::take(&mut cache.0);
        let (count, steps) = (tokens.len(), earlier.first().map_or(0, |keys| keys.dims()[1]) + 1);
        let rows = |length: usize| (0..count).map(move |index| index * length..(index + 1) * length);
        let sights = [
            self.attention(Sight::Back(steps - 1), rows(1), rows(steps)),
            self.attention(Sight::Across, rows(1), sources),
        ];
        let inputs = self.embed(tokens, std::iter::repeat_n(steps - 1, count), &mut Dropout::default());
        let parents = Tensor::<1, Int>::from_data(TensorData::from(parents), &inputs.device());
        let with_earlier = |layer: usize, own: Tensor<2>| {
            let kept = earlier.get(layer).map(|keys| keys.clone().select(0, parents.clone()));
            let all = Tensor::cat(kept.into_iter().chain([own.unsqueeze_dim(1)]).collect(), 1);
            cache.0.push(all.clone());
            all.flatten(0, 1)
        };
        self.decode(inputs, memory, sights, with_earlier, &mut Dropout::default())
    }

    fn decode(
        &self,
        mut hidden: Tensor<2>,
        memory: &Memory,
        [back, across]: [Attention; 2],
        mut with_earlier: impl FnMut(usize, Tensor<2>) -> Tensor<2>,
        dropout: &mut Dropout,
    ) -> Tensor<2> {
        for (layer, (own, source, feed)) in self.decoder.iter().enumerate() {
            let attended =
                own.attend(hidden.clone(), |normed| with_earlier(layer, own.key_and_value.of(normed)), &back);
            hidden = dropout.sum(hidden, attended);
            let attended = source.attend(hidden.clone(), |_| memory.0[layer].clone(), &across);
            hidden = feed.forward(dropout.sum(hidden, attended), dropout);
        }
        project(Normalize.apply([hidden]) * self.output_gain.val().unsqueeze(), self.embedding.val())
    }

    /// Embeddings plus the sines and cosines of their positions, `[tokens, width]`.
    fn embed(&self, tokens: &[u32], positions: impl Iterator<Item = usize>, dropout: &mut Dropout) -> Tensor<2> {
        let table = self.embedding.val();
        let ([_, width], device) = (table.dims(), table.device());
        let rates: Vec<f32> = (0..width / 2).map(|pair| 1000f32.powf(-2.0 * pair as f32 / width as f32)).collect();
        let positions: Vec<u32> = positions.map(|position| position as u32).collect();
        let needed = *positions.iter().min().unwrap_or(&0)..positions.iter().max().unwrap_or(&0) + 1;
        let wave =
            |position: u32| rates.iter().flat_map(move |rate| <[f32; 2]>::from((position as f32 * rate).sin_cos()));
        let waves = TensorData::new(needed.clone().flat_map(wave).collect(), [needed.len(), width]);
        let places: Vec<u32> = positions.iter().map(|position| position - needed.start).collect();
        let waves =
            Tensor::from_data(waves, &device).select(0, Tensor::from_data(TensorData::from(&places[..]), &device));
        let rows = table.select(0, Tensor::from_data(TensorData::from(tokens), &device));
        dropout.sum(waves, rows * (width as f32).sqrt())
    }

    fn attention(
        &self,
        sight: Sight,
        queries: impl Iterator<Item = Range<usize>>,
        keys: impl Iterator<Item = Range<usize>>,
    ) -> Attention {
        let blocks = queries.zip(keys).map(|(queries, keys)| Block { queries, keys }).collect();
        Attention { blocks, sight, heads: self.heads }
    }
}

impl Heads {
    /// `memory` gives the keys and values, from the normalized input if it needs that.
    fn attend(&self, hidden: Tensor<2>, memory: impl FnOnce(Tensor<2>) -> Tensor<2>, sight: &Attention) -> Tensor<2> {
        let normed = Normalize.apply([hidden]);
        self.output.of(sight.clone().apply([self.query.of(normed.clone()), memory(normed)]))
    }
}

impl Feed {
    fn forward(&self, hidden: Tensor<2>, dropout: &mut Dropout) -> Tensor<2> {
        let wide = Rectify.apply([self.widen.of(Normalize.apply([hidden.clone()]))]);
        dropout.sum(hidden, self.narrow.of(wide))
    }
}

impl Projection {
    fn of(&self, inputs: Tensor<2>) -> Tensor<2> {
        project(inputs, self.weight.val())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::weights::floats;

    #[test]
    fn padding_and_cached_steps_give_the_same_logits() {
        let architecture = Architecture { width: 32, feed_width: 48, heads: 2, encoder_layers: 2, decoder_layers: 2 };
        let network = Network::new(&architecture, 11, &Device::flex());
        let (sources, targets) = ([&[1, 2, 3][..], &[4, 5, 6, 7, 8]], [&[9, 1][..], &[9, 3, 2]]);
        let [packed, padded] = [false, true].map(|is_padded| {
            let targets = Packed::of(&targets, is_padded);
            let logits = floats(network.logits(&Packed::of(&sources, is_padded), &targets, &mut Dropout::default()));
            logits[targets.spans[1].start * 11..targets.spans[1].end * 11].to_vec()
        });

        let (sources, mut cache) = (network.pack(&sources), Cache::default());
        let memory = network.encode(&sources, &mut Dropout::default());
        let step = |&token: &u32| {
            floats(network.step(&memory, &mut cache, &[0], &[token], sources.spans[1..].iter().cloned()))
        };
        for other in [padded, targets[1].iter().flat_map(step).collect()] {
            assert!(other.len() == 33 && packed.iter().zip(&other).all(|(a, b)| (a - b).abs() < 1e-4), "{other:?}");
        }
    }
}
