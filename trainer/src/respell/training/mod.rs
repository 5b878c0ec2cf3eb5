//! Training the engine: its dictionary and tagger, then word choice.

mod alignment;
mod phrases;
mod tuning;

use super::analysis::{analyse, clues};
use super::choice::{Chooser, MAX_PHRASE_UNITS};
use super::dictionary::Dictionary;
use super::haitian::{self, CLASSES, STOP, UNKNOWN};
use super::orthography::Orthography;
use super::tagger::{Clues, Tag, Tagger};
use super::tokens::{Token, sentences};
use super::unit::{Role, Unit, key_of};
use super::{RespellingModel, syntax};
use crate::data::lexicon::{Entry, Lexicon};
use crate::data::line::{FRENCH, HAITIAN};
use crate::data::prepare::{PARTS, Prepared, SOUNDS, Split, TAGGED};
use crate::ngram::{self, Component};
use crate::recipe::{Group, NgramShape, Recipe, Respelling};
use anyhow::{Result, ensure};
use kreyon_shared::container::Credit;
use kreyon_shared::text::canonical;
use phrases::Phrases;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

/// Aligning a pair takes the product of its lengths, and a longer one aligns badly anyway.
const MAX_PAIR_BYTES: usize = 1200;

pub fn train(
    recipe: &Recipe,
    settings: &Respelling,
    shape: NgramShape,
    prepared: &Prepared,
    credits: Vec<Credit>,
) -> Result<RespellingModel> {
    ensure!(recipe.language == HAITIAN, "the respelling rules write only Haitian (`hat`)");
    let lexicon = Lexicon::read(&recipe.folder.join(&settings.lexicon))?;
    let (dictionary, orthography) = read_dictionary(&settings.dictionary, prepared)?;
    let tagger = train_tagger(&settings.treebank, prepared, &dictionary, recipe.seed)?;
    let chooser = chooser_without_phrases(recipe, &lexicon, shape, prepared)?;
    let mut model = RespellingModel { credits, dictionary, tagger, orthography, chooser };

    let pairs = |split, wanted: fn(&&Group) -> bool| -> Result<Vec<(String, String)>> {
        let mut pairs = Vec::new();
        for source in recipe.data.iter().filter(wanted).flat_map(|group| &group.sources) {
            let found = prepared.pairs(source, split, [HAITIAN, FRENCH])?.into_iter().map(<(String, String)>::from);
            pairs.extend(found.filter(|(haitian, french)| haitian.len() + french.len() < MAX_PAIR_BYTES));
        }
        Ok(pairs)
    };
    let (training, dev) = (pairs(Split::Train, |_| true)?, pairs(Split::Dev, |group| group.validate)?);
    model.chooser.phrases = model.collect_phrases(&lexicon, &training).into_table();
    eprintln!("{} phrases from {} pairs and the lexicon", model.chooser.phrases.len(), training.len());
    let [before, after] = tuning::tune(&mut model, &dev);
    eprintln!(
        "chrF++ on {} dev pairs: {before:.2}, then {after:.2} with weights {:.1?}",
        dev.len(),
        model.chooser.weights
    );
    Ok(model)
}

fn read_dictionary(source: &str, prepared: &Prepared) -> Result<(Dictionary, Orthography)> {
    let (parts, sounds) = (prepared.lines(source, Split::Train, PARTS)?, prepared.lines(source, Split::Train, SOUNDS)?);
    ensure!(!parts.is_empty(), "`{source}` is not a French dictionary");
    let dictionary = Dictionary::new(parts.iter().filter_map(|row| {
        let mut cells = row.split(' ');
        Some((cells.next()?, cells.next()?, cells.next()?.parse().ok()?))
    }));
    // Only lemmas are ever spelled.
    let is_lemma = |word: &str| {
        let is_conjugated = dictionary.entry(word).is_some_and(|entry| entry.is_only_verb())
            && dictionary.verb_readings(word).iter().all(|reading| reading.0 != word);
        !is_conjugated && dictionary.lemma(word, Tag::Noun) == word
    };
    let lemmas: Vec<_> = sounds.iter().filter_map(|row| row.split_once(' ')).filter(|row| is_lemma(row.0)).collect();
    let orthography = Orthography::new(lemmas.iter().copied());
    eprintln!("the letter rules differ from the dictionary on {} of {} lemmas", orthography.exceptions(), lemmas.len());
    Ok((dictionary, orthography))
}

fn train_tagger(source: &str, prepared: &Prepared, dictionary: &Dictionary, seed: u64) -> Result<Tagger> {
    let sentence = |line: &String| {
        let tagged = line.split(' ').filter_map(|word| word.rsplit_once('/'));
        let (tokens, tags): (Vec<_>, Vec<_>) =
            tagged.map(|(word, tag)| (Token::of_treebank(word), Tag::named(tag))).unzip();
        (clues(&tokens, dictionary).0, tags)
    };
    let read = |split| -> Result<Vec<(Vec<Clues>, Vec<Tag>)>> {
        Ok(prepared.lines(source, split, TAGGED)?.iter().map(sentence).collect())
    };
    let training = read(Split::Train)?;
    ensure!(!training.is_empty(), "`{source}` is not a tagged treebank");
    let tagger = Tagger::train(training, &mut ChaCha8Rng::seed_from_u64(seed));
    let dev = read(Split::Dev)?;
    let results = dev.iter().flat_map(|(clues, tags)| tagger.tag(clues).into_iter().zip(tags));
    let right = results.clone().filter(|(found, wanted)| found == *wanted).count();
    eprintln!("the tagger gets {right} of {} dev tokens right", results.count());
    Ok(tagger)
}

fn chooser_without_phrases(
    recipe: &Recipe,
    lexicon: &Lexicon,
    shape: NgramShape,
    prepared: &Prepared,
) -> Result<Chooser> {
    // The lexicon is the vocabulary, so no slip in the text is ever written.
    let lemmas = lexicon.entries.iter().flat_map(|entry| entry.spellings());
    let words: BTreeSet<&str> = lemmas.flat_map(|lemma| lemma.split(' ')).collect();
    let vocabulary: Vec<String> = CLASSES.into_iter().chain(words).map(str::to_owned).collect();
    let context = ngram::estimate(&[Component { weight: 1.0, sequences: vec![Vec::new()] }], vocabulary.len(), shape);
    let mut chooser = Chooser { vocabulary, context, phrases: Default::default(), weights: tuning::START };
    let mut components = Vec::new();
    for group in &recipe.data {
        let lines = recipe.lines(group, prepared, Split::Train)?;
        let sentences = |line: &String| -> Vec<Vec<u32>> {
            ids(&chooser, line).split(|&id| id == STOP).map(<[u32]>::to_vec).collect()
        };
        components
            .push(Component { weight: group.weight, sequences: lines.par_iter().flat_map_iter(sentences).collect() });
    }
    chooser.context = ngram::estimate(&components, chooser.vocabulary.len(), shape);
    Ok(chooser)
}

fn ids(chooser: &Chooser, haitian: &str) -> Vec<u32> {
    haitian::words(haitian, |word| chooser.id(word) != UNKNOWN).iter().map(|word| chooser.id(word)).collect()
}

impl RespellingModel {
    fn units_of(&self, french: &str) -> Vec<Unit<'static>> {
        let of_sentence = |sentence| -> Vec<_> {
            syntax::reorder(&analyse(sentence, &self.dictionary, &self.tagger))
                .into_iter()
                .map(Unit::into_owned)
                .collect()
        };
        sentences(french).into_iter().flat_map(of_sentence).collect()
    }

    /// A gloss has no sentence around it for the tagger, but its entry has a part of speech.
    fn units_of_gloss(&self, entry: &Entry, gloss: &str) -> Vec<Unit<'static>> {
        let mut units = self.units_of(gloss);
        if let [unit] = &mut units[..] {
            *unit = match &*entry.part_of_speech {
                "name" => Unit::new(Role::Name, gloss.to_owned()),
                part => {
                    Unit::new(if part == "verb" { Role::Verb } else { Role::Word }, canonical(gloss).replace('œ', "oe"))
                }
            };
        }
        units
    }

    fn collect_phrases(&self, lexicon: &Lexicon, pairs: &[(String, String)]) -> Phrases {
        let mut phrases = Phrases::default();
        let mut seen = FxHashSet::default();
        let mut add_by_rule = |phrases: &mut Phrases, units: &[Unit]| {
            for unit in units.iter().filter(|unit| unit.is_translated()) {
                if seen.insert(key_of(std::slice::from_ref(unit))) {
                    let words = self.chooser.ids(&self.by_rule(unit, true));
                    if !words.contains(&UNKNOWN) {
                        phrases.add_by_rule(unit, words);
                    }
                }
            }
        };
        // A person keeps their name as it is written.
        let entries = lexicon.entries.iter().filter(|entry| entry.part_of_speech != "first-name");
        for (entry, gloss) in entries.flat_map(|entry| entry.french.iter().map(move |gloss| (entry, gloss))) {
            let units = self.units_of_gloss(entry, gloss);
            let words = if entry.is_name() { self.chooser.ids(&entry.lemma) } else { ids(&self.chooser, &entry.lemma) };
            let is_plain = units.iter().all(|unit| unit.is_translated() || unit.role == Role::Name);
            if is_plain && (1..=MAX_PHRASE_UNITS).contains(&units.len()) && words.iter().all(|&word| word > UNKNOWN) {
                phrases.add_listed(&units, words);
                add_by_rule(&mut phrases, &units);
            }
        }
        let read = |(haitian, french): &(String, String)| (self.units_of(french), ids(&self.chooser, haitian));
        for (mut units, words) in pairs.par_iter().map(read).collect::<Vec<_>>() {
            // The Haitian side has no token for its last mark.
            units.pop_if(|last| last.role == Role::Punctuation);
            add_by_rule(&mut phrases, &units);
            // Where only one side is negative, a word would be paired with its opposite.
            let negations = units.iter().filter(|unit| matches!(&*unit.text, "pa" | "pas")).count();
            if negations == words.iter().filter(|&&word| self.chooser.vocabulary[word as usize] == "pa").count() {
                phrases.add_sentence(&units, words);
            }
        }
        phrases
    }
}
