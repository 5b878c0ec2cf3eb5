//! Why a spelling is changed.

use crate::text::without_accents;
use serde::{Deserialize, Serialize};

/// Ordered from the lightest change to the heaviest: an edit with several causes names the heaviest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    Accent,
    Split,
    Join,
    Hyphen,
    Apostrophe,
    RForW,
    Stretched,
    Pressoir,
    French,
    Typo,
    Abbreviation,
    // These are preferences, and not errors.
    Capital,
    LongPronoun,
    Place,
}

impl Reason {
    /// A preference that only adds to a correction does not hide its reason.
    pub(super) fn heaviest(reasons: impl Iterator<Item = Self>) -> Self {
        reasons.max_by_key(|&reason| (reason != Self::Capital, reason)).unwrap_or(Self::Accent)
    }

    /// The reason that the two canonical spellings show by themselves, if there is one.
    pub fn evident(typed: &str, intended: &str) -> Option<Self> {
        let letters = |text: &str| without_accents(text).replace([' ', '-', '\''], "");
        let count = |text: &str, mark: char| text.matches(mark).count();
        let (from, to) = (letters(typed), letters(intended));
        if from != to {
            return (from.replace('r', "w") == to.replace('r', "w")).then_some(Self::RForW);
        }
        Some(if count(typed, '\'') != count(intended, '\'') {
            Self::Apostrophe
        } else if count(typed, '-') != count(intended, '-') {
            Self::Hyphen
        } else if count(typed, ' ') > count(intended, ' ') {
            Self::Join
        } else if without_accents(typed) != without_accents(intended) {
            Self::Split
        } else {
            Self::Accent
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Accent => "accent",
            Self::Split => "split",
            Self::Join => "join",
            Self::Hyphen => "hyphen",
            Self::Apostrophe => "apostrophe",
            Self::RForW => "r-for-w",
            Self::Stretched => "stretched",
            Self::Pressoir => "pressoir",
            Self::French => "french",
            Self::Typo => "typo",
            Self::Abbreviation => "abbreviation",
            Self::Capital => "capital",
            Self::LongPronoun => "long-pronoun",
            Self::Place => "place",
        }
    }
}
