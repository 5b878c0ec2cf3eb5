//! A byte trie in which a step is one bit count. The channel's search takes thousands of steps a
//! word, and spent a third of its time decoding nodes with the `fst` crate.

use crate::container::require;
use std::ops::Range;

#[derive(Clone)]
pub struct Trie {
    /// Breadth first, so that a node's children stand together.
    nodes: Vec<Node>,
    /// One bit for each byte that the words use, and none for the others.
    bits: [u64; 256],
}

#[derive(Clone)]
struct Node {
    children: u64,
    first_child: u32,
    word: Option<u32>,
    least_word: u32,
}

/// A place in the trie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Prefix(u32);

impl Prefix {
    pub const ROOT: Self = Self(0);
}

/// A set of the bytes that the words use.
#[derive(Clone, Copy)]
pub struct Letters(u64);

impl Letters {
    pub fn contains(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }
}

impl Trie {
    pub fn new(mut words: Vec<(&[u8], u32)>) -> Result<Self, &'static str> {
        words.sort_unstable();
        let mut bits = [0; 256];
        words.iter().flat_map(|word| word.0).for_each(|&byte| bits[usize::from(byte)] = 1);
        require(bits.iter().sum::<u64>() <= 64, "the words use more than 64 different bytes")?;
        bits.iter_mut().filter(|bit| **bit == 1).zip(0..).for_each(|(bit, place)| *bit <<= place);

        // Each node's words, and the length of the prefix that they share.
        let mut families: Vec<(Range<usize>, usize)> = vec![(0..words.len(), 0)];
        let mut nodes = Vec::new();
        while let Some((range, depth)) = families.get(nodes.len()).cloned() {
            let family = &words[range.clone()];
            let least_word = family.iter().map(|word| word.1).min().unwrap_or(0);
            let mut node = Node { children: 0, first_child: families.len() as u32, word: None, least_word };
            let mut start = range.start;
            for branch in family.chunk_by(|a, b| a.0.get(depth) == b.0.get(depth)) {
                if let Some(&byte) = branch[0].0.get(depth) {
                    node.children |= bits[usize::from(byte)];
                    families.push((start..start + branch.len(), depth + 1));
                } else {
                    node.word = Some(branch[0].1);
                }
                start += branch.len();
            }
            nodes.push(node);
        }
        Ok(Self { nodes, bits })
    }

    pub fn step(&self, from: Prefix, byte: u8) -> Option<Prefix> {
        let (node, bit) = (&self.nodes[from.0 as usize], self.bits[usize::from(byte)]);
        (node.children & bit != 0).then(|| Prefix(node.first_child + (node.children & (bit - 1)).count_ones()))
    }

    pub fn walk(&self, from: Prefix, letters: &str) -> Option<Prefix> {
        letters.bytes().try_fold(from, |prefix, byte| self.step(prefix, byte))
    }

    pub fn next_letters(&self, prefix: Prefix) -> Letters {
        Letters(self.nodes[prefix.0 as usize].children)
    }

    /// Empty if no word has it, or there is none.
    pub fn first_letter(&self, text: &str) -> Letters {
        Letters(text.bytes().next().map_or(0, |byte| self.bits[usize::from(byte)]))
    }

    /// The word that ends here.
    pub fn word(&self, prefix: Prefix) -> Option<u32> {
        self.nodes[prefix.0 as usize].word
    }

    /// The lowest id of any word with this prefix.
    pub fn least_word(&self, prefix: Prefix) -> u32 {
        self.nodes[prefix.0 as usize].least_word
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_and_prefixes_are_told_apart() {
        let trie =
            Trie::new([("fè", 9), ("fèt", 7), ("fe", 8), ("a", 6)].map(|(word, id)| (word.as_bytes(), id)).into())
                .unwrap();
        let find = |word| trie.walk(Prefix::ROOT, word).map(|prefix| (trie.word(prefix), trie.least_word(prefix)));
        assert_eq!(
            ["fè", "f", "fe", "fa", "z"].map(find),
            [Some((Some(9), 7)), Some((None, 7)), Some((Some(8), 8)), None, None]
        );
    }
}
