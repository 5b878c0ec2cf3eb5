//! A recipe: the one TOML file that says what to train and on what.

use crate::data::catalogue::Usage;
use crate::data::line::language_of;
use crate::data::prepare::{Prepared, Split, split_of};
use crate::files;
use crate::spelling::noise::Profile;
use crate::training::Schedule;
use anyhow::{Context, Result, anyhow, bail, ensure};
use kreyon_shared::container::Credit;
use kreyon_shared::language::network::{Architecture, Body};
use kreyon_shared::ngram::MAX_ORDER;
use kreyon_shared::subwords::FIRST_MERGE;
use kreyon_shared::translation::network::Architecture as TranslatorShape;
use serde::Deserialize;
use std::path::{Path, PathBuf};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub language: String,
    /// Refuses any text that is not marked `ship` in the catalogue.
    #[serde(default)]
    pub shipped: bool,
    #[serde(default)]
    pub seed: u64,
    pub data: Vec<Group>,
    subwords: Option<Subwords>,
    ngram: Option<NgramShape>,
    network: Option<NetworkShape>,
    schedule: Option<Schedule>,
    spelling: Option<Spelling>,
    respelling: Option<Respelling>,
    translator: Option<TranslatorShape>,
    /// A translation model to start from, in place of `[subwords]` and `[translator]`.
    parent: Option<PathBuf>,
    /// Paths in the recipe start here.
    #[serde(skip)]
    pub folder: PathBuf,
}

/// Text that is weighted as one.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Group {
    #[serde(default)]
    pub sources: Vec<String>,
    #[serde(default)]
    pub files: Vec<PathBuf>,
    /// A network sees each line this many times an epoch; an n-gram model mixes groups in these proportions.
    #[serde(default = "one")]
    pub weight: f64,
    #[serde(default = "yes")]
    pub validate: bool,
    /// For spelling: its words may be taken as right.
    #[serde(default)]
    pub official: bool,
    /// For spelling: how many of its lines to corrupt into examples.
    #[serde(default)]
    pub examples: usize,
    /// For translation, such as `hat-eng`. The columns of a file are in the order of the first.
    #[serde(default)]
    pub directions: Vec<Direction>,
    /// For translation: a name that tags its sources, so that its manner stays out of untagged translations.
    pub style: Option<String>,
    /// For translation: its Haitian side is made from its French.
    #[serde(default)]
    pub respell: bool,
    /// For translation: it is a dictionary, which gives the glosses of rare words.
    #[serde(default)]
    pub glossary: bool,
    /// For translation: a model that makes its sources, from its text in the target language.
    pub back_translator: Option<PathBuf>,
}

#[derive(Clone, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Direction(pub [String; 2]);

impl TryFrom<String> for Direction {
    type Error = anyhow::Error;

    fn try_from(name: String) -> Result<Self> {
        let (from, to) =
            name.split_once('-').with_context(|| format!("`{name}` is not a direction such as `hat-eng`"))?;
        Ok(Self([iso_639_3(from)?, iso_639_3(to)?]))
    }
}

/// Where a translation model's vocabulary and first weights come from.
pub enum Origin {
    New(Subwords, TranslatorShape),
    Parent(PathBuf),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Subwords {
    pub size: usize,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NgramShape {
    pub order: usize,
    /// Prunes to about this many n-grams beyond the single tokens.
    pub limit: Option<usize>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
struct NetworkShape {
    kind: NetworkKind,
    width: usize,
    layers: usize,
    heads: Option<usize>,
    context: usize,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum NetworkKind {
    Lstm,
    Transformer,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spelling {
    pub lexicon: PathBuf,
    /// Sources of French and English text, and of first names.
    #[serde(default)]
    pub foreign: Vec<String>,
    #[serde(default)]
    pub names: Vec<String>,
    /// Files of `typed<TAB>reference`, beside the pairs that the sources have.
    #[serde(default)]
    pub pairs: Vec<PathBuf>,
    pub folds: usize,
    pub epochs: usize,
    pub noise: Vec<Profile>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Respelling {
    pub lexicon: PathBuf,
    /// The sources of French words with their sounds, and of tagged French sentences.
    pub dictionary: String,
    pub treebank: String,
}

/// What a recipe asks for.
pub enum Job<'a> {
    Spelling(&'a Spelling, NgramShape),
    Respelling(&'a Respelling, NgramShape),
    Ngram(Subwords, NgramShape),
    Network(Subwords, Architecture, Schedule),
    Translation(Origin, Schedule),
}

fn one() -> f64 {
    1.0
}

fn yes() -> bool {
    true
}

impl Recipe {
    pub fn read(path: &Path) -> Result<Self> {
        let text = files::read_text(path)?;
        let parse = || {
            let mut recipe: Self = toml::from_str(&text).map_err(|error| {
                let line = error.span().map_or(1, |span| text[..span.start].matches('\n').count() + 1);
                anyhow!("line {line}: {}", error.message())
            })?;
            recipe.folder = path.parent().unwrap_or(path).to_owned();
            recipe.language = iso_639_3(&recipe.language)?;
            recipe.check_data()?;
            recipe.job()?;
            anyhow::Ok(recipe)
        };
        parse().with_context(|| format!("bad recipe {}", path.display()))
    }

    fn check_data(&self) -> Result<()> {
        ensure!(!self.data.is_empty(), "it needs a [[data]] table");
        for group in &self.data {
            ensure!(group.sources.len() + group.files.len() > 0, "each [[data]] needs `sources` or `files`");
            ensure!(group.weight > 0.0 && group.weight <= 1000.0, "`weight` must be above 0 and at most 1000");
        }
        let has_files = self.data.iter().any(|group| !group.files.is_empty())
            || self.spelling.iter().any(|spelling| !spelling.pairs.is_empty());
        ensure!(!(self.shipped && has_files), "a shipped model takes only sources marked `ship`, not files");
        Ok(())
    }

    pub fn job(&self) -> Result<Job<'_>> {
        if let Some(Subwords { size }) = self.subwords {
            ensure!((FIRST_MERGE as usize..=1 << 20).contains(&size), "`size` must be from {FIRST_MERGE} to a million");
        }
        if let Some(NgramShape { order, .. }) = self.ngram {
            ensure!((1..=MAX_ORDER).contains(&order), "`order` must be from 1 to {MAX_ORDER}");
        }
        if self.translator.is_some() || self.parent.is_some() {
            return self.translation_job();
        }
        match (&self.respelling, &self.spelling, self.subwords, self.ngram, self.network, self.schedule) {
            (Some(respelling), None, None, Some(ngram), None, None) => Ok(Job::Respelling(respelling, ngram)),
            (None, Some(spelling), None, Some(ngram), None, None) => {
                ensure!(spelling.folds >= 2, "`folds` must be at least 2");
                ensure!(!spelling.noise.is_empty(), "it needs a [[spelling.noise]] table");
                spelling.noise.iter().try_for_each(Profile::check)?;
                Ok(Job::Spelling(spelling, ngram))
            }
            (None, None, Some(subwords), Some(ngram), None, None) => Ok(Job::Ngram(subwords, ngram)),
            (None, None, Some(subwords), None, Some(network), Some(schedule)) => {
                schedule.check()?;
                Ok(Job::Network(subwords, network.architecture()?, schedule))
            }
            _ => bail!(
                "it needs [ngram] with one of [spelling], [respelling] and [subwords], or else [subwords] and [schedule] with [network] or [translator]"
            ),
        }
    }

    fn translation_job(&self) -> Result<Job<'_>> {
        let is_alone =
            self.ngram.is_none() && self.network.is_none() && self.spelling.is_none() && self.respelling.is_none();
        let (origin, schedule) = match (&self.parent, self.subwords, self.translator, self.schedule) {
            (Some(parent), None, None, Some(schedule)) if is_alone => {
                (Origin::Parent(self.folder.join(parent)), schedule)
            }
            (None, Some(subwords), Some(shape), Some(schedule)) if is_alone => {
                shape.check().map_err(anyhow::Error::msg)?;
                (Origin::New(subwords, shape), schedule)
            }
            _ => bail!("a translator needs [schedule], with either `parent` or else [subwords] and [translator]"),
        };
        ensure!(self.data.iter().all(|group| !group.directions.is_empty()), "each [[data]] needs `directions`");
        for group in self.data.iter().filter(|group| group.back_translator.is_some()) {
            ensure!(!group.respell && !group.glossary, "`back_translator` goes with neither `respell` nor `glossary`");
            ensure!(
                group.files.is_empty() || group.directions.iter().all(|way| way.0[1] == group.directions[0].0[1]),
                "files to back-translate are in one language, so their directions need the same target"
            );
        }
        schedule.check()?;
        Ok(Job::Translation(origin, schedule))
    }

    /// Credits every source, once it is sure that each may be trained on.
    pub fn credits(&self, prepared: &Prepared) -> Result<Vec<Credit>> {
        let catalogue = crate::data::catalogue::Catalogue::load(None)?;
        let others = self.spelling.iter().flat_map(|spelling| spelling.foreign.iter().chain(&spelling.names));
        let others = others.chain(self.respelling.iter().flat_map(|french| [&french.dictionary, &french.treebank]));
        let credit = |name: &String| {
            let source =
                catalogue.source(name).cloned().or_else(|unknown| prepared.source(name).map_err(|_| unknown))?;
            ensure!(source.usage != Usage::Evaluate, "`{name}` is marked `evaluate`, and is never trained on");
            ensure!(
                !self.shipped || source.usage == Usage::Ship,
                "`{name}` is marked `research`; a shipped model takes only sources marked `ship`"
            );
            Ok(source.to_credit())
        };
        let credits: Vec<Credit> =
            self.data.iter().flat_map(|group| &group.sources).chain(others).map(credit).collect::<Result<_>>()?;
        credits.iter().try_for_each(|credit| prepared.source(&credit.source).map(drop))?;
        Ok(credits)
    }

    /// One split of a group's own files, which are split as sources are.
    pub fn file_lines(&self, group: &Group, split: Split) -> Result<Vec<String>> {
        let mut lines = Vec::new();
        for file in &group.files {
            lines
                .extend(files::read_lines(&self.folder.join(file))?.into_iter().filter(|line| split_of(line) == split));
        }
        Ok(lines)
    }

    /// One split of all a group's text.
    pub fn lines(&self, group: &Group, prepared: &Prepared, split: Split) -> Result<Vec<String>> {
        self.lines_in(&self.language, group, prepared, split)
    }

    pub fn lines_in(&self, language: &str, group: &Group, prepared: &Prepared, split: Split) -> Result<Vec<String>> {
        let mut lines = self.file_lines(group, split)?;
        for source in &group.sources {
            lines.extend(prepared.lines(source, split, language)?);
        }
        ensure!(split == Split::Dev || !lines.is_empty(), "a [[data]] table of the recipe has no text in `{language}`");
        Ok(lines)
    }
}

impl NetworkShape {
    fn architecture(self) -> Result<Architecture> {
        let body = match (self.kind, self.heads) {
            (NetworkKind::Lstm, None) => Body::Lstm,
            (NetworkKind::Transformer, Some(heads)) => Body::Transformer { heads },
            _ => bail!("a transformer needs `heads`, and an LSTM has none"),
        };
        let architecture = Architecture { body, width: self.width, layers: self.layers, context: self.context };
        architecture.check().map_err(anyhow::Error::msg)?;
        Ok(architecture)
    }
}

pub fn iso_639_3(code: &str) -> Result<String> {
    let code = language_of(code).unwrap_or(code);
    ensure!(
        code.len() == 3 && code.bytes().all(|byte| byte.is_ascii_lowercase()),
        "`{code}` is not an ISO 639-3 code such as `hat`"
    );
    Ok(code.to_owned())
}
