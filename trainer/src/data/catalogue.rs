//! The sources that Kreyon knows: what each may be used for, whose it is, and where it lies.

use crate::files;
use anyhow::{Context, Result, ensure};
use kreyon_shared::container::Credit;
use serde::{Deserialize, Serialize};
use std::path::{Component, Path, PathBuf};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Catalogue {
    #[serde(rename = "source")]
    pub sources: Vec<Source>,
}

#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    pub name: String,
    #[serde(rename = "use")]
    pub usage: Usage,
    pub licence: String,
    pub credit: String,
    pub contents: String,
    pub format: Format,
    #[serde(skip)]
    pub files: Vec<SourceFile>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Usage {
    Ship,
    Research,
    Evaluate,
}

#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    /// A text a line or a cell. The file's name gives the language, and Haitian is the default.
    /// Files that differ only in that are translations, line for line.
    Lines,
    /// Strings, whose language is their key or in the file's path. Those at one place are translations.
    Json,
    /// The headings of a workbook's Haitian and English columns.
    Sheet([String; 2]),
    /// No text: a command reads the raw files.
    AsIs,
    BibleScript,
    Blocks,
    Copa,
    Dialogue,
    Lexique,
    Messages,
    Names,
    OwnLexicon,
    OwnSentences,
    Stories,
    /// A French treebank, for its tags.
    Tagged,
    Tatoeba,
    Terms,
    Treebank,
    Verses,
    Wiktionary,
    /// Elements whose children are one text in several languages.
    Xml,
}

#[derive(Clone, Deserialize)]
pub struct SourceFile {
    /// Below the folder of raw data.
    pub file: PathBuf,
    pub address: Option<String>,
    pub sha256: String,
}

impl Usage {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ship => "ship",
            Self::Research => "research",
            Self::Evaluate => "evaluate",
        }
    }
}

impl Source {
    pub fn to_credit(&self) -> Credit {
        Credit { source: self.name.clone(), licence: self.licence.clone(), credit: self.credit.clone() }
    }
}

impl Catalogue {
    /// The built-in catalogue, or the `sources.toml` and `files.tsv` in `folder`.
    pub fn load(folder: Option<&Path>) -> Result<Self> {
        let Some(folder) = folder else {
            return Self::parse(
                include_str!("../../catalogue/sources.toml"),
                include_str!("../../catalogue/files.tsv"),
            );
        };
        Self::parse(&files::read_text(&folder.join("sources.toml"))?, &files::read_text(&folder.join("files.tsv"))?)
            .with_context(|| format!("bad catalogue {}", folder.display()))
    }

    fn parse(sources: &str, files: &str) -> Result<Self> {
        let mut catalogue: Self = toml::from_str(sources)?;
        let stays_inside = |path: &Path| path.components().all(|part| matches!(part, Component::Normal(_)));
        for Source { name, .. } in &catalogue.sources {
            ensure!(!name.is_empty() && stays_inside(Path::new(name)), "`{name}` cannot name a folder");
        }
        for file in csv::ReaderBuilder::new().delimiter(b'\t').from_reader(files.as_bytes()).deserialize() {
            let file: SourceFile = file?;
            let owner = catalogue
                .sources
                .iter_mut()
                .find(|source| stays_inside(&file.file) && file.file.starts_with(&source.name));
            owner.with_context(|| format!("{} is in no source's folder", file.file.display()))?.files.push(file);
        }
        Ok(catalogue)
    }

    pub fn source(&self, name: &str) -> Result<&Source> {
        let found = self.sources.iter().find(|source| source.name == name);
        found.with_context(|| format!("no source is named `{name}`; `kreyon data list` shows them"))
    }

    /// The named sources, or all of them.
    pub fn select(&self, names: &[String]) -> Result<Vec<&Source>> {
        if names.is_empty() {
            Ok(self.sources.iter().collect())
        } else {
            names.iter().map(|name| self.source(name)).collect()
        }
    }
}
