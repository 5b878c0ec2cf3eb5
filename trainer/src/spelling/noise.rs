//! Named rules that turn the official spelling into what people type.

use super::material::Material;
use super::pressoir;
use crate::data::labelled::Reference;
use anyhow::{Result, ensure};
use kreyon_shared::spelling::recase;
use kreyon_shared::spelling::style::Style;
use kreyon_shared::spelling::token::{Class, SHORT_FORMS, Shape};
use kreyon_shared::text::without_accents;
use rand::prelude::*;
use serde::Deserialize;
use std::collections::BTreeMap;

/// One way of writing: the rate of each rule, wherever it could apply.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    pub style: Style,
    /// Of the examples, against the other profiles.
    pub share: f64,
    #[serde(default)]
    pub rules: BTreeMap<Rule, f64>,
}

/// In the order that they apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    /// `mwen` → `mw`, from the lexicon.
    Abbreviate,
    /// `yon` → `gnou`, from the lexicon.
    OlderWord,
    /// `bezwen` → `besoin`, from the lexicon's glosses.
    FrenchWord,
    /// `peyi a` → `peyi ya`, `dlo a` → `dlo wa`
    GlideArticle,
    /// `lavi` → `la vi`
    BreakArticle,
    /// `tanpri` → `tan pri`
    BreakWord,
    /// `renmen` → `rinmin`
    Pressoir,
    /// `kote` → `cote`
    FrenchLetters,
    /// `gwo` → `gro`
    RForW,
    /// `jwenn` → `jwen`, `moun` → `mounn`
    DoubleN,
    /// `mèsi` → `mèsiiii`
    Stretch,
    Typo,
    /// `fè` → `fé`
    AcuteForGrave,
    /// `rele` → `relé`
    AcuteE,
    /// `fè` → `fe`
    DropAccent,
    /// `pou m` → `pou-m`, `sa a` → `sa-a`
    Hyphen,
    /// `kay la` → `kay-la`, `m di` → `m-di`
    LooseHyphen,
    /// `m ap` → `m'ap`
    Apostrophe,
    /// `m ap` → `map`
    FuseAp,
    /// `pou m` → `poum`
    FuseShort,
    /// `pa gen` → `pagen`
    FuseWords,
}

impl Profile {
    pub fn check(&self) -> Result<()> {
        ensure!(self.share > 0.0 && self.share.is_finite(), "`share` must be above 0");
        ensure!(self.rules.values().all(|rate| (0.0..=1.0).contains(rate)), "a noise rate must be from 0 to 1");
        Ok(())
    }
}

struct Word<'a> {
    original: &'a str,
    official: &'a str,
    typed: String,
    gap_after: &'a str,
    is_name: bool,
    /// Not a word that anybody respells.
    frozen: bool,
    /// Replaced whole, so that letter rules no longer apply.
    replaced: bool,
}

pub struct Noise<'a> {
    material: &'a Material,
}

const FRENCH_LETTERS: [(&str, &str); 16] = [
    ("syon", "tion"),
    ("syon", "sion"),
    ("wa", "oi"),
    ("wen", "oin"),
    ("en", "in"),
    ("k", "c"),
    ("k", "qu"),
    ("ks", "x"),
    ("je", "ge"),
    ("ji", "gi"),
    ("z", "s"),
    ("si", "ci"),
    ("è", "ai"),
    ("è", "er"),
    ("an", "en"),
    ("y", "i"),
];
pub const KEYBOARD: &str = "qwertyuiop asdfghjkl zxcvbnm";

impl<'a> Noise<'a> {
    pub fn new(material: &'a Material) -> Self {
        Self { material }
    }

    pub fn corrupt(&self, reference: &Reference, profile: &Profile, random: &mut impl Rng) -> String {
        let (text, tokens) = (&reference.text, reference.tokens());
        let mut words: Vec<Word> = Vec::new();
        for (at, (token, mark)) in tokens.iter().enumerate() {
            let gap_end = tokens.get(at + 1).map_or(text.len(), |(next, _)| next.span.start);
            words.push(Word {
                original: &text[token.span.clone()],
                official: &token.form,
                typed: token.form.clone(),
                gap_after: &text[token.span.end..gap_end],
                is_name: matches!(token.shape, Shape::Proper | Shape::Acronym),
                frozen: mark.is_some() || token.class != Class::Word || token.form.contains(char::is_numeric),
                replaced: false,
            });
        }
        for (&rule, &rate) in &profile.rules {
            // Writers differ, so each line has odds of its own.
            let odds = rate * random.random_range(-1.0..1.0f64).exp();
            let rate = odds / (odds + (1.0 - rate));
            for at in 0..words.len() {
                let next = words.get(at + 1).filter(|next| !next.frozen).map(|next| next.official);
                let before = at.checked_sub(1).map_or("", |before| words[before].official);
                let word = &mut words[at];
                match next {
                    _ if word.frozen => {}
                    _ if rule == Rule::GlideArticle => {
                        let follows_vowel = before.len() > 1 && before.ends_with(['i', 'e', 'è', 'o', 'u']);
                        if word.typed == "a" && follows_vowel && random.random_bool(rate) {
                            (word.typed, word.replaced) =
                                (if before.ends_with(['o', 'u']) { "wa" } else { "ya" }.to_owned(), true);
                        }
                    }
                    Some(next) if rule >= Rule::Hyphen && word.gap_after == " " && random.random_bool(rate) => {
                        attach(rule, word, next)
                    }
                    _ if rule < Rule::Hyphen => self.respell(rule, rate, word, random),
                    _ => {}
                }
            }
        }
        let written = |word: &Word| {
            let spelling = if word.typed == word.official {
                word.original.to_owned()
            } else {
                recase(word.original, &word.typed, false)
            };
            spelling + word.gap_after
        };
        words.iter().map(written).collect()
    }

    fn respell(&self, rule: Rule, rate: f64, word: &mut Word, random: &mut impl Rng) {
        let typed = &*word.typed;
        let mut each_letter = |change: fn(char) -> char| {
            typed.chars().map(|c| if random.random_bool(rate) { change(c) } else { c }).collect()
        };
        word.typed = match rule {
            Rule::AcuteForGrave => each_letter(|c| if c == 'è' { 'é' } else { c }),
            Rule::DropAccent => each_letter(|c| without_accents(&c.to_string()).chars().next().unwrap_or(c)),
            _ if word.replaced || !random.random_bool(rate) => return,
            Rule::Pressoir => {
                pressoir::respell(typed, self.material.cognates.get(word.official).map(|french| &**french), random)
            }
            Rule::RForW => typed.replace("wo", "ro").replace("wò", "rò"),
            Rule::AcuteE => typed.strip_suffix('e').map_or(typed.to_owned(), |stem| format!("{stem}é")),
            _ if word.is_name && rule != Rule::OlderWord => return,
            Rule::Abbreviate | Rule::OlderWord | Rule::FrenchWord => {
                let lexicon = &self.material.lexicon;
                let list = if rule == Rule::Abbreviate { &lexicon.abbreviations } else { &lexicon.older };
                let listed = match rule {
                    Rule::FrenchWord => self.material.cognates.get(word.official),
                    _ => list
                        .iter()
                        .filter(|(_, official)| official == word.official)
                        .map(|(typed, _)| typed)
                        .choose(random),
                };
                let Some(listed) = listed else { return };
                word.replaced = true;
                listed.clone()
            }
            _ => slip(rule, typed, random).unwrap_or_else(|| typed.to_owned()),
        };
    }
}

/// One change at one place in the word, if the rule finds a place.
fn slip(rule: Rule, word: &str, random: &mut impl Rng) -> Option<String> {
    let (at, letter) = word.char_indices().choose(random)?;
    let (before, rest, after) = (&word[..at], &word[at..], &word[at + letter.len_utf8()..]);
    Some(match rule {
        Rule::BreakArticle if word.len() > 3 && (word.starts_with("la") || word.starts_with("le")) => {
            format!("{} {}", &word[..2], &word[2..])
        }
        Rule::BreakWord if before.len() > 1 && rest.len() > 1 && !"aeiouèòn".contains(letter) => {
            format!("{before} {rest}")
        }
        Rule::FrenchLetters => {
            let (official, french) =
                FRENCH_LETTERS.iter().filter(|(official, _)| word.contains(official)).choose(random)?;
            word.replacen(official, french, 1)
        }
        Rule::DoubleN if word.contains("nn") => word.replacen("nn", "n", 1),
        Rule::DoubleN if word.ends_with("in") || word.ends_with("un") || word.ends_with("òn") => format!("{word}n"),
        Rule::Stretch if word.len() > 1 && (after.is_empty() || "aeiou".contains(letter)) => {
            format!("{before}{}{rest}", letter.to_string().repeat(random.random_range(2..6)))
        }
        Rule::Typo if word.len() > 3 => {
            let key = KEYBOARD.find(letter)?;
            let neighbour = KEYBOARD[key.saturating_sub(1)..]
                .chars()
                .take(3)
                .filter(|&c| c != letter && c != ' ')
                .choose(random)?;
            match random.random_range(0..5) {
                0 => format!("{before}{neighbour}{after}"),
                1 => format!("{before}{}{rest}", [letter, neighbour].choose(random)?),
                2 => {
                    let next = after.chars().next()?;
                    format!("{before}{next}{letter}{}", &after[next.len_utf8()..])
                }
                _ => format!("{before}{after}"),
            }
        }
        _ => return None,
    })
}

/// Replaces the space between `word` and the `next` one.
fn attach(rule: Rule, word: &mut Word, next: &str) {
    const LEADING: [&str; 12] = ["pa", "ki", "pou", "ka", "ta", "te", "se", "sa", "nou", "yo", "si", "ti"];
    let is_short = |word: &str| SHORT_FORMS.contains(&word) || word == "p";
    let takes_particle = is_short(word.official) && ["ap", "a", "al", "apral", "ape"].contains(&next);
    let is_determiner = ["a", "an", "la", "lan", "yo", "li", "ou", "nou"].contains(&next);
    let leans_back = is_short(next) && next != "p" && !is_short(word.official);
    word.gap_after = match rule {
        Rule::Hyphen if leans_back || ["a", "an"].contains(&next) => "-",
        Rule::LooseHyphen if is_determiner || is_short(word.official) => "-",
        Rule::Apostrophe if leans_back || is_short(word.official) => "'",
        Rule::FuseAp if takes_particle => "",
        Rule::FuseAp if (word.official, next) == ("pa", "t") || (word.official, next) == ("sa", "k") => "",
        Rule::FuseShort if leans_back || word.official == "m" => "",
        Rule::FuseWords if LEADING.contains(&word.official) || is_determiner => "",
        _ => return,
    };
}
