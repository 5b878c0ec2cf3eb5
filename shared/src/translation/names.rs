//! Finds the names that are made of common words, as in `Mr. Brown` and `Grace Hope`.

use super::glossary::Glossary;

/// What follows one of these is a name. A full stop may stand between.
const HONORIFICS: &str = "mr mrs ms miss mister dr doctor prof professor pastor \
    m mme mlle monsieur madame mademoiselle docteur professeur pasteur \
    mesye msye madan madanm madam madmwazèl doktè dòktè pwofesè pastè";
/// Unless it is one of these, as in `Mr President`.
const OFFICES: &str = "president speaker chair chairman commissioner minister mayor secretary \
    président présidente ministre commissaire prezidan minis majistra komisè direktè";

/// What training shows of a word's place in a run of capitalised words.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Habit {
    /// Before another such word it is copied, as `Mark` is.
    OpensName,
    /// After a name it is still translated, as `University` is.
    StaysWord,
}

impl Habit {
    /// Its entry in a glossary, which no word can be mistaken for.
    pub fn key(self, word: &str) -> String {
        match self {
            Self::OpensName => format!("{word}>"),
            Self::StaysWord => format!("<{word}"),
        }
    }
}

pub fn is_capitalised(word: &str) -> bool {
    word.starts_with(char::is_uppercase) && word.ends_with(char::is_lowercase)
}

fn is_among(list: &str, word: &str) -> bool {
    let word = word.to_lowercase();
    list.split(' ').any(|listed| listed == word)
}

/// Whether the part at `at` belongs to a name. `follows_name` says that the part before it does.
pub fn is_name(parts: &[&str], at: usize, follows_name: bool, glossary: &Glossary) -> bool {
    let has = |habit: Habit| glossary.entry(&habit.key(parts[at])).is_some();
    if !is_capitalised(parts[at]) || is_among(OFFICES, parts[at]) || is_among(HONORIFICS, parts[at]) {
        return false;
    }
    let follows_honorific = match parts[..at] {
        // These are also a Haitian pronoun and an English verb.
        [] | [.., "M" | "m" | "miss"] => false,
        [.., before, "."] | [.., before] => is_among(HONORIFICS, before),
    };
    follows_honorific
        || (follows_name && !has(Habit::StaysWord))
        || (has(Habit::OpensName) && parts.get(at + 1).is_some_and(|next| is_capitalised(next)))
}
