//! Learns byte-pair merges. (The `tokenizers` crate has no released trainer.)

use kreyon_shared::subwords::{FIRST_MERGE, Subwords, merge, pieces};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Counts are whole numbers, so that ties fall the same way everywhere; a weight of 1 counts this much.
const UNIT: f64 = 1000.0;

/// `texts` are weighted groups of spelled sentences. The result is smaller than `size` if the text runs out of pairs.
pub fn learn(texts: &[(f64, Vec<String>)], size: usize) -> Subwords {
    let mut counts: BTreeMap<Vec<u32>, i64> = BTreeMap::new();
    for (weight, sentences) in texts {
        for piece in sentences.iter().flat_map(|sentence| pieces(sentence)) {
            *counts.entry(piece).or_default() += (weight * UNIT).ceil() as i64;
        }
    }
    let mut pieces: Vec<(Vec<u32>, i64)> = counts.into_iter().collect();
    // Each pair's count, and the pieces that have held it.
    let mut pairs: FxHashMap<[u32; 2], (i64, Vec<usize>)> = FxHashMap::default();
    let tally = |pairs: &mut FxHashMap<[u32; 2], (i64, Vec<usize>)>, index: usize, piece: &[u32], count: i64| {
        for pair in piece.windows(2) {
            let (total, holders) = pairs.entry([pair[0], pair[1]]).or_default();
            *total += count;
            holders.extend((count > 0).then_some(index));
        }
    };
    for (index, (piece, count)) in pieces.iter().enumerate() {
        tally(&mut pairs, index, piece, *count);
    }

    let mut merges = Vec::new();
    for token in FIRST_MERGE..size as u32 {
        let commonest = pairs
            .iter_mut()
            .filter(|(_, (count, _))| *count > 0)
            .max_by_key(|(pair, (count, _))| (*count, Reverse(**pair)));
        let Some((&pair, (_, holders))) = commonest else { break };
        for index in std::mem::take(holders) {
            let (piece, count) = &mut pieces[index];
            if piece.windows(2).any(|found| found == pair) {
                tally(&mut pairs, index, piece, -*count);
                merge(piece, pair, token);
                tally(&mut pairs, index, piece, *count);
            }
        }
        merges.push(pair);
    }
    Subwords::try_from(merges).expect("each merge joins earlier tokens")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_common_word_becomes_one_token_and_a_new_one_stays_bytes() {
        let subwords = learn(&[(1.0, vec![" mwen wè mwen di mwen".into()])], FIRST_MERGE as usize + 4);
        let length = |word| {
            let mut tokens = Vec::new();
            subwords.encode(word, &mut tokens);
            tokens.len()
        };
        assert_eq!((length(" mwen"), length(" 😀")), (1, 5));
    }
}
