//! The words that the normalizer can write, numbered from the commonest.

use super::trie::{Prefix, Trie};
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
    /// A bit for each part of speech that the lexicon gives it; 0 if the lexicon lacks it.
    pub parts: u16,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Vec<Word>", into = "Vec<Word>")]
pub struct Vocabulary {
    words: Vec<Word>,
    /// By id. The search reads little else of a word, and these stay in the cache.
    rarities: Vec<u8>,
    pub(super) trie: Trie,
}

impl Vocabulary {
    /// The number of ids, classes included.
    pub fn size(&self) -> usize {
        FIRST_WORD as usize + self.words.len()
    }

    pub fn id(&self, form: &str) -> Option<u32> {
        self.trie.word(self.trie.walk(Prefix::ROOT, form)?)
    }

    /// `None` for a class.
    pub fn word(&self, id: u32) -> Option<&Word> {
        self.words.get(id.checked_sub(FIRST_WORD)? as usize)
    }

    /// What a word shares with others of its kind: its parts of speech, or its class.
    pub fn kind(&self, id: u32) -> u32 {
        self.word(id).map_or(id, |word| FIRST_WORD + u32::from(word.parts))
    }

    /// Negative log frequency in nats; 0 for a class.
    pub fn rarity(&self, id: u32) -> f32 {
        f32::from(self.rarities[id as usize]) / 4.0
    }
}

impl TryFrom<Vec<Word>> for Vocabulary {
    type Error = &'static str;

    fn try_from(words: Vec<Word>) -> Result<Self, Self::Error> {
        let ids = words.iter().map(|word| word.text.as_bytes()).zip(FIRST_WORD..).collect();
        let rarities = [0; FIRST_WORD as usize].into_iter().chain(words.iter().map(|word| word.rarity)).collect();
        Ok(Self { trie: Trie::new(ids)?, rarities, words })
    }
}

impl From<Vocabulary> for Vec<Word> {
    fn from(vocabulary: Vocabulary) -> Self {
        vocabulary.words
    }
}
