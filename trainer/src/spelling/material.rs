//! All the text and lists that a spelling recipe names, read once.

use crate::data::labelled::Reference;
use crate::data::lexicon::Lexicon;
use crate::data::line::HAITIAN;
use crate::data::prepare::{FIRST_NAMES, PAIRS, Prepared, Split};
use crate::files;
use crate::recipe::{Recipe, Spelling};
use anyhow::{Context, Result, ensure};
use kreyon_shared::spelling::token::{Class, Shape, tokenize};
use kreyon_shared::text::{canonical, without_accents};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

/// The commonest words of each foreign language that the model lists.
const FOREIGN_WORDS: usize = 14_000;
/// How alike a French gloss must be to count as the word's source.
const COGNATE_LIKENESS: f64 = 0.55;

pub struct Material {
    pub folds: usize,
    pub lexicon: Lexicon,
    pub groups: Vec<Group>,
    /// Real typing: the text, and the group and line of its reference.
    pub pairs: Vec<(String, usize, usize)>,
    pub foreign_sentences: Vec<String>,
    pub foreign_words: BTreeMap<String, u8>,
    pub first_names: Vec<String>,
    /// Those that differ from a lexicon word, or a name in the text, by accents at most.
    pub confusable_names: Vec<String>,
    /// The French word that a Haitian one comes from.
    pub cognates: BTreeMap<String, String>,
}

pub struct Group {
    pub weight: f64,
    pub official: bool,
    pub examples: usize,
    pub lines: Vec<Reference>,
}

impl Material {
    pub fn read(recipe: &Recipe, settings: &Spelling, prepared: &Prepared) -> Result<Self> {
        ensure!(recipe.language == HAITIAN, "the spelling rules know only Haitian (`hat`)");
        let lexicon = Lexicon::read(&recipe.folder.join(&settings.lexicon))?;
        let lines_of = |sources: &[String], kind: &str| -> Result<Vec<String>> {
            Ok(sources
                .iter()
                .map(|source| prepared.lines(source, Split::Train, kind))
                .collect::<Result<Vec<_>>>()?
                .concat())
        };

        let (mut groups, mut pairs) = (Vec::new(), Vec::new());
        for (index, group) in recipe.data.iter().enumerate() {
            let (mut labelled, mut plain) = (Vec::new(), recipe.file_lines(group, Split::Train)?);
            for source in &group.sources {
                // A labelled source's plain lines are the same references, less their marks.
                match prepared.lines(source, Split::Train, PAIRS)? {
                    found if found.is_empty() => plain.extend(prepared.lines(source, Split::Train, HAITIAN)?),
                    found => labelled.extend(found),
                }
            }
            for file in settings.pairs.iter().filter(|_| index == 0) {
                let lines = files::read_lines(&recipe.folder.join(file))?;
                labelled.extend(lines.iter().map(|line| files::cells(line).join("\t")));
            }
            let mut lines: Vec<Reference> = plain.iter().map(|line| Reference::plain(line)).collect();
            for pair in labelled {
                let (typed, reference) =
                    pair.split_once('\t').with_context(|| format!("no tab in the pair `{pair}`"))?;
                pairs.push((typed.to_owned(), index, lines.len()));
                lines.push(Reference::parse(reference));
            }
            ensure!(!lines.is_empty(), "a [[data]] table of the recipe has no Haitian text");
            groups.push(Group { weight: group.weight, official: group.official, examples: group.examples, lines });
        }

        let foreign = [lines_of(&settings.foreign, "fra")?, lines_of(&settings.foreign, "eng")?];
        let mut foreign_words = BTreeMap::new();
        for (word, rarity) in foreign.iter().flat_map(|sentences| commonest_words(sentences)) {
            let least: &mut u8 = foreign_words.entry(word).or_insert(rarity);
            *least = rarity.min(*least);
        }
        let tokens = groups.iter().flat_map(|group| &group.lines).flat_map(|line| tokenize(&line.text));
        let names = tokens.filter(|token| token.shape == Shape::Proper).map(|token| token.form);
        let forms = lexicon.entries.iter().flat_map(|entry| entry.forms()).chain(names);
        let plain_forms: FxHashSet<String> = forms.map(|form| without_accents(&form)).collect();
        let mut first_names = lines_of(&settings.names, FIRST_NAMES)?;
        first_names.retain(|name| name.chars().count() > 2 && name.chars().all(char::is_lowercase));
        Ok(Self {
            folds: settings.folds,
            confusable_names: first_names
                .iter()
                .filter(|name| plain_forms.contains(&without_accents(name)))
                .cloned()
                .collect(),
            cognates: cognates(&lexicon),
            foreign_sentences: foreign.concat(),
            lexicon,
            groups,
            pairs,
            foreign_words,
            first_names,
        })
    }

    pub fn fold_of(&self, line: usize) -> usize {
        line % self.folds
    }
}

/// With their negative log frequencies. French words are listed without their accents too.
fn commonest_words(sentences: &[String]) -> Vec<(String, u8)> {
    let mut counts: FxHashMap<String, usize> = FxHashMap::default();
    for token in sentences.iter().flat_map(|sentence| tokenize(sentence)) {
        if token.class == Class::Word
            && (token.shape != Shape::Proper || token.form.starts_with("i'") || token.form == "i")
        {
            *counts.entry(token.form).or_default() += 1;
        }
    }
    let total: usize = counts.values().sum();
    let mut words: Vec<_> = counts.into_iter().collect();
    words.sort_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
    let both_forms = |(word, count): (String, usize)| {
        let rarity = (total as f32 / count as f32).ln().round() as u8;
        [(without_accents(&word), rarity + 1), (word, rarity)]
    };
    words.into_iter().take(FOREIGN_WORDS).flat_map(both_forms).collect()
}

fn cognates(lexicon: &Lexicon) -> BTreeMap<String, String> {
    // Enough of French spelling to tell `besoin` from `faim` as a source of `bezwen`.
    const SOUNDS: &str = "tion>syon eau>o au>o oin>wen oi>wa ain>en ai>e eu>e qu>k ph>f ch>X ce>se ci>si c>k X>ch \
        ge>je gi>ji ou>U u>i U>ou ill>y ll>l ss>s tt>t pp>p mm>m ff>f rr>r x>ks z>s";
    let sounded = |word: &str| {
        let pairs = SOUNDS.split(' ').filter_map(|pair| pair.split_once('>'));
        pairs.fold(without_accents(word), |word, (from, to)| word.replace(from, to))
    };
    let mut cognates = BTreeMap::new();
    for entry in lexicon.entries.iter().filter(|entry| !entry.is_name() && !entry.lemma.contains(' ')) {
        let (lemma, target) = (canonical(&entry.lemma), without_accents(&entry.lemma).replace('z', "s"));
        let is_alike = |french: &String| {
            let sound = sounded(french);
            let stem = sound.trim_end_matches(['e', 'r', 's', 't', 'd']);
            [&sound, stem].iter().any(|sound| strsim::normalized_levenshtein(sound, &target) >= COGNATE_LIKENESS)
        };
        if let Some(french) =
            entry.french.iter().map(|french| canonical(french)).filter(|french| !french.contains(' ')).find(is_alike)
        {
            cognates.entry(lemma).or_insert(french);
        }
    }
    cognates
}
