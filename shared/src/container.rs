//! The one file format: magic number, version, kind, checksum, then a deflated bincode body.

use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec_with_limit};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

const MAGIC: &[u8; 6] = b"KREYON";
const VERSION: u8 = 1;
/// The most that a file may hold, packed or unpacked.
pub const MAX_BYTES: usize = 1 << 30;

/// What a file holds. The numbers are part of the format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    SpellingModel = 1,
    LanguageModel = 2,
    Checkpoint = 3,
    RespellingModel = 4,
    TranslationModel = 5,
}

impl Kind {
    /// What a file's header says that it holds.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let number = *bytes.strip_prefix(MAGIC)?.get(1)?;
        [Self::SpellingModel, Self::LanguageModel, Self::Checkpoint, Self::RespellingModel, Self::TranslationModel]
            .into_iter()
            .find(|&kind| kind as u8 == number)
    }

    fn name(self) -> &'static str {
        match self {
            Self::SpellingModel => "spelling model",
            Self::LanguageModel => "language model",
            Self::Checkpoint => "checkpoint",
            Self::RespellingModel => "respelling model",
            Self::TranslationModel => "translation model",
        }
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum LoadError {
    #[error("not a Kreyon file")]
    Foreign,
    #[error("format version {0} is unknown to this release, which reads version {VERSION}; update Kreyon")]
    Version(u8),
    #[error("not a {}", .0.name())]
    OtherKind(Kind),
    #[error("the file is cut short or altered: its checksum does not match")]
    Checksum,
    #[error("the file is malformed: {0}")]
    Malformed(String),
}

/// A source that a model was trained on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Credit {
    pub source: String,
    pub licence: String,
    pub credit: String,
}

pub trait Stored: Serialize + DeserializeOwned {
    const KIND: Kind;

    /// Checks what the parts must agree on, so that using the value cannot panic.
    fn check(&self) -> Result<(), &'static str>;

    fn to_bytes(&self) -> Vec<u8> {
        let body =
            bincode::serde::encode_to_vec(self, bincode::config::standard()).expect("stored types are plain data");
        // Only floats are this large, as in a checkpoint. They barely shrink, and are written often.
        let level = if body.len() > 1 << 25 { 0 } else { 9 };
        let body = compress_to_vec(&body, level);
        let checksum = crc32fast::hash(&body).to_le_bytes();
        [MAGIC, &[VERSION, Self::KIND as u8][..], &checksum, &body].concat()
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(LoadError::Foreign)?;
        let (&[version, kind, checksum @ ..], body) = rest.split_first_chunk::<6>().ok_or(LoadError::Checksum)?;
        if version != VERSION {
            return Err(LoadError::Version(version));
        }
        if kind != Self::KIND as u8 {
            return Err(LoadError::OtherKind(Self::KIND));
        }
        if crc32fast::hash(body) != u32::from_le_bytes(checksum) {
            return Err(LoadError::Checksum);
        }
        let body = decompress_to_vec_with_limit(body, MAX_BYTES).map_err(malformed)?;
        let config = bincode::config::standard().with_limit::<MAX_BYTES>();
        let (value, _): (Self, _) = bincode::serde::borrow_decode_from_slice(&body, config).map_err(malformed)?;
        value.check().map_err(malformed)?;
        Ok(value)
    }
}

pub(crate) fn malformed(cause: impl ToString) -> LoadError {
    LoadError::Malformed(cause.to_string())
}

pub(crate) fn require(holds: bool, fault: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(fault) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Sample(String);

    impl Stored for Sample {
        const KIND: Kind = Kind::SpellingModel;
        fn check(&self) -> Result<(), &'static str> {
            require(!self.0.is_empty(), "empty")
        }
    }

    #[test]
    fn every_cut_or_altered_byte_is_refused() {
        let sample = Sample("kreyon".into());
        let bytes = sample.to_bytes();
        assert_eq!(Sample::from_bytes(&bytes), Ok(sample));
        for at in 0..bytes.len() {
            let mut altered = bytes.clone();
            altered[at] ^= 4;
            assert!(Sample::from_bytes(&altered).is_err(), "altered at {at}");
            assert!(Sample::from_bytes(&bytes[..at]).is_err(), "cut at {at}");
        }
    }

    #[test]
    fn a_refusal_names_its_cause() {
        let mut newer = Sample("kreyon".into()).to_bytes();
        newer[MAGIC.len()] = 9;
        assert_eq!(Sample::from_bytes(&newer), Err(LoadError::Version(9)));
        assert_eq!(Sample::from_bytes(b"<html>404"), Err(LoadError::Foreign));
        assert_eq!(Sample::from_bytes(&Sample(String::new()).to_bytes()), Err(malformed("empty")));
    }
}
