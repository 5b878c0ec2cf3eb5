//! The words that the normalizer can write, numbered from the commonest, in a walkable trie.

use fst::raw::{CompiledAddr, Fst, Node};
use serde::{Deserialize, Serialize};

/// Ids of the n-gram model that stand for a class of tokens. 0 is the sentence boundary.
pub const PAUSE: u32 = 1;
pub const NUMBER: u32 = 2;
pub const NAME: u32 = 3;
pub const FOREIGN: u32 = 4;
pub const UNKNOWN: u32 = 5;
pub const FIRST_WORD: u32 = 6;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Word {
    /// Canonical.
    pub text: String,
    /// Negative log frequency, in quarters of a nat.
    pub rarity: u8,
    pub is_name: bool,
    pub in_lexicon: bool,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Vec<Word>", into = "Vec<Word>")]
pub struct Vocabulary {
    words: Vec<Word>,
    trie: Fst<Vec<u8>>,
}

/// A place in the trie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Prefix {
    node: CompiledAddr,
    /// The transducer emits ids as early as it can, so this is the commonest word with the prefix.
    commonest: u32,
}

impl Vocabulary {
    /// The number of ids, classes included.
    pub fn size(&self) -> usize {
        FIRST_WORD as usize + self.words.len()
    }

    pub fn id(&self, form: &str) -> Option<u32> {
        self.completed(self.walk(self.root(), form)?)
    }

    /// `None` for a class.
    pub fn word(&self, id: u32) -> Option<&Word> {
        self.words.get(id.checked_sub(FIRST_WORD)? as usize)
    }

    /// Negative log frequency in nats; 0 for a class.
    pub fn rarity(&self, id: u32) -> f32 {
        self.word(id).map_or(0.0, |word| f32::from(word.rarity) / 4.0)
    }

    pub(super) fn root(&self) -> Prefix {
        Prefix { node: self.trie.root().addr(), commonest: 0 }
    }

    pub(super) fn walk(&self, from: Prefix, letters: &str) -> Option<Prefix> {
        letters.bytes().try_fold(from, |prefix, byte| self.fork(prefix).step(byte))
    }

    pub(super) fn completed(&self, prefix: Prefix) -> Option<u32> {
        self.fork(prefix).word()
    }

    /// The least rarity of any word with this prefix.
    pub(super) fn best_case(&self, prefix: Prefix) -> f32 {
        self.rarity(prefix.commonest)
    }

    pub(super) fn fork(&self, prefix: Prefix) -> Fork<'_> {
        Fork { node: self.trie.node(prefix.node), commonest: prefix.commonest }
    }
}

/// A prefix with its node decoded, for trying many next letters.
pub(super) struct Fork<'a> {
    node: Node<'a>,
    commonest: u32,
}

impl Fork<'_> {
    pub fn step(&self, byte: u8) -> Option<Prefix> {
        let transition = self.node.transition(self.node.find_input(byte)?);
        Some(Prefix { node: transition.addr, commonest: self.commonest + transition.out.value() as u32 })
    }

    pub fn word(&self) -> Option<u32> {
        self.node.is_final().then(|| self.commonest + self.node.final_output().value() as u32)
    }

    pub fn next_bytes(&self) -> impl Iterator<Item = u8> {
        self.node.transitions().map(|transition| transition.inp)
    }
}

impl TryFrom<Vec<Word>> for Vocabulary {
    type Error = fst::Error;

    fn try_from(words: Vec<Word>) -> Result<Self, Self::Error> {
        let mut ids: Vec<(&str, u64)> = words.iter().map(|word| &*word.text).zip(u64::from(FIRST_WORD)..).collect();
        ids.sort_unstable();
        Ok(Self { trie: Fst::from_iter_map(ids)?, words })
    }
}

impl From<Vocabulary> for Vec<Word> {
    fn from(vocabulary: Vocabulary) -> Self {
        vocabulary.words
    }
}
