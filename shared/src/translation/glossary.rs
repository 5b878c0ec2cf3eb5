//! What one direction of a model knows about each source word.

use crate::container::require;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Knowledge<'a> {
    /// Training showed it often.
    Familiar,
    /// Training showed it a few times, and no dictionary has it.
    Seen,
    /// It is rare, and the network is told this translation of it.
    Gloss(&'a str),
    /// A name that translations keep, or a word that is wholly new.
    Copied,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Glossary {
    /// Sorted lines of `word<TAB>knowledge`, which are searched in place.
    lines: String,
    /// Endings, each with what replaces it to give a dictionary form.
    endings: Vec<(String, String)>,
}

fn parse(line: &str) -> Option<(&str, Knowledge<'_>)> {
    Some(match line.split_once('\t')? {
        (word, "") => (word, Knowledge::Familiar),
        (word, "?") => (word, Knowledge::Seen),
        (word, "=") => (word, Knowledge::Copied),
        (word, gloss) => (word, Knowledge::Gloss(gloss)),
    })
}

impl Glossary {
    /// Words keep their case, and hold no white space.
    pub fn new<'a>(words: impl Iterator<Item = (&'a str, Knowledge<'a>)>, endings: Vec<(String, String)>) -> Self {
        let line = |(word, knowledge)| match knowledge {
            Knowledge::Familiar => format!("{word}\t\n"),
            Knowledge::Seen => format!("{word}\t?\n"),
            Knowledge::Copied => format!("{word}\t=\n"),
            Knowledge::Gloss(gloss) => format!("{word}\t{gloss}\n"),
        };
        let mut lines: Vec<String> = words.map(line).collect();
        lines.sort();
        Self { lines: lines.concat(), endings }
    }

    /// What a child learns is added to what its parent knew, and only its dictionary overrules that.
    pub fn extended(&self, child: &Self) -> Self {
        let knows_more = |&(word, knowledge): &(&str, Knowledge)| {
            matches!(
                (self.entry(word), knowledge),
                (None, _) | (_, Knowledge::Gloss(_)) | (Some(Knowledge::Seen), Knowledge::Familiar)
            )
        };
        let entries: BTreeMap<_, _> = self.entries().chain(child.entries().filter(knows_more)).collect();
        Self::new(entries.into_iter(), child.endings.clone())
    }

    fn entries(&self) -> impl Iterator<Item = (&str, Knowledge<'_>)> {
        self.lines.lines().filter_map(parse)
    }

    pub(super) fn check(&self) -> Result<(), &'static str> {
        require(self.lines.is_empty() || self.lines.ends_with('\n'), "the glossary is cut short")
    }

    pub(super) fn entry(&self, word: &str) -> Option<Knowledge<'_>> {
        let mut lines = &self.lines[..];
        while !lines.is_empty() {
            let start = lines[..lines.floor_char_boundary(lines.len() / 2)].rfind('\n').map_or(0, |at| at + 1);
            let (line, after) = lines[start..].split_once('\n')?;
            match parse(line)? {
                (found, _) if found < word => lines = after,
                (found, _) if found > word => lines = &lines[..start],
                (_, knowledge) => return Some(knowledge),
            }
        }
        None
    }

    /// An inflected form takes the gloss of its dictionary form.
    fn inflected_entry(&self, word: &str) -> Option<Knowledge<'_>> {
        let own = self.entry(word);
        if own.is_some_and(|knowledge| knowledge != Knowledge::Seen) {
            return own;
        }
        let lemma = |(ending, replacement): &(String, String)| {
            let stem = word.strip_suffix(ending).filter(|stem| stem.len() > 2)?;
            self.entry(&format!("{stem}{replacement}")).filter(|&knowledge| knowledge != Knowledge::Copied)
        };
        let lemmas: Vec<Knowledge> = self.endings.iter().filter_map(lemma).collect();
        match lemmas.first() {
            Some(&gloss @ Knowledge::Gloss(_)) => Some(gloss),
            Some(_) => Some(Knowledge::Seen),
            None => own,
        }
    }

    /// `may_be_name` says that a capital here would mark a name, as it does inside a sentence.
    pub fn knowledge(&self, word: &str, may_be_name: bool) -> Knowledge<'_> {
        let lower = word.to_lowercase();
        let mut letters = lower.chars();
        let title: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        let as_name = || self.entry(&title);
        let as_word = || self.inflected_entry(&lower);
        let found = if word == lower {
            as_word().or_else(as_name)
        } else if may_be_name {
            self.entry(word).or_else(|| as_word().filter(|&knowledge| knowledge == Knowledge::Familiar))
        } else {
            let typed = self.entry(word).filter(|&knowledge| knowledge != Knowledge::Seen);
            let is_common = self.entry(&lower) == Some(Knowledge::Familiar) && typed != Some(Knowledge::Copied);
            if is_common { Some(Knowledge::Familiar) } else { typed.or_else(as_word).or_else(as_name) }
        };
        // As in `eBay`, whose capital the network could not put back.
        let is_brand = word != lower && word != title && word.contains(char::is_lowercase);
        found.filter(|&knowledge| !is_brand || matches!(knowledge, Knowledge::Gloss(_))).unwrap_or(Knowledge::Copied)
    }
}

#[cfg(test)]
mod tests {
    use super::Knowledge::*;
    use super::*;

    #[test]
    fn a_child_adds_words_and_its_own_glosses() {
        let glossary = |words: &[_]| Glossary::new(words.iter().copied(), Vec::new());
        let parent = glossary(&[("a", Familiar), ("b", Seen), ("c", Gloss("old")), ("d", Gloss("kept"))]);
        let child = glossary(&[("a", Seen), ("b", Familiar), ("c", Gloss("new")), ("d", Familiar), ("e", Seen)]);
        assert_eq!(
            parent.extended(&child).entries().collect::<Vec<_>>(),
            [("a", Familiar), ("b", Familiar), ("c", Gloss("new")), ("d", Gloss("kept")), ("e", Seen)]
        );
    }

    #[test]
    fn case_and_endings_find_the_entry() {
        let words = [("baker", Gloss("boulanje")), ("mark", Familiar), ("Mark", Copied), ("Haiti", Gloss("Ayiti"))];
        let glossary = Glossary::new(words.into_iter().chain([("été", Familiar)]), vec![("s".into(), String::new())]);
        let cases = [
            ("bakers", true, Gloss("boulanje")),
            ("Baker", false, Gloss("boulanje")),
            ("Baker", true, Copied),
            ("Mark", false, Copied),
            ("marks", true, Seen),
            ("haiti", true, Gloss("Ayiti")),
            ("Été", true, Familiar),
            ("zyx", true, Copied),
            ("mArk", true, Copied),
        ];
        assert_eq!(cases.map(|case| glossary.knowledge(case.0, case.1)), cases.map(|case| case.2));
    }
}
