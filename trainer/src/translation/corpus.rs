//! A recipe's parallel text, by group and direction.

use super::back_translation::BackTranslation;
use crate::data::line::{FRENCH, HAITIAN};
use crate::data::prepare::{Prepared, Split, split_of};
use crate::files;
use crate::recipe::{Direction, Group, Recipe};
use crate::respell::{RespellingModel, Stages};
use anyhow::{Result, bail, ensure};
use kreyon_shared::container::{Credit, Stored};
use kreyon_shared::translation::vocabulary::TAGS;
use rand::prelude::*;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;
use std::sync::{Arc, LazyLock};
use unicode_normalization::UnicodeNormalization;

static RESPELLER: LazyLock<RespellingModel> =
    LazyLock::new(|| RespellingModel::from_bytes(RespellingModel::SHIPPED).expect("the shipped model is sound"));

pub struct Corpus {
    pub seed: u64,
    pub directions: Vec<Direction>,
    pub training: Vec<Bitext>,
    pub validation: Vec<Bitext>,
    /// Those of the models that made sources.
    pub credits: Vec<Credit>,
}

/// One group's text in one direction.
pub struct Bitext {
    pub direction: usize,
    /// The tag of its style.
    pub style: Option<usize>,
    pub weight: f64,
    pub is_glossary: bool,
    pub is_back_translated: bool,
    /// Opposite directions share these.
    rows: Arc<[[String; 2]]>,
    is_reversed: bool,
}

impl Bitext {
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Source and target.
    pub fn pair(&self, row: usize) -> [&str; 2] {
        [self.is_reversed, !self.is_reversed].map(|side| &*self.rows[row][usize::from(side)])
    }

    pub fn contents(&self) -> impl Serialize {
        (self.direction, self.style, self.weight, self.is_glossary, self.is_reversed, &*self.rows)
    }
}

impl Corpus {
    pub fn read(recipe: &Recipe, prepared: &Prepared, mut back_translation: BackTranslation) -> Result<Self> {
        let (mut directions, mut styles) = (Vec::new(), Vec::new());
        let (mut training, mut validation) = (Vec::new(), Vec::new());
        let mut respelled = FxHashMap::default();
        for group in &recipe.data {
            // Styles count down from the last tag, so that a new direction leaves them where they are.
            let style = group.style.as_ref().map(|style| (TAGS - 1).saturating_sub(place(&mut styles, style)));
            let (weight, is_glossary, is_back_translated) =
                (group.weight, group.glossary, group.back_translator.is_some());
            let validates = group.validate && !is_back_translated;
            for (split, bitexts) in [(Split::Train, &mut training), (Split::Dev, &mut validation)] {
                let mut read: FxHashMap<[&str; 2], Arc<[[String; 2]]>> = FxHashMap::default();
                for direction in group.directions.iter().filter(|_| split == Split::Train || validates) {
                    let [from, to] = direction.0.each_ref().map(String::as_str);
                    let (rows, is_reversed) = match (&group.back_translator, read.get(&[to, from])) {
                        (Some(model), _) => {
                            let targets = recipe.lines_in(to, group, prepared, split)?;
                            (back_translation.rows(&recipe.folder.join(model), [from, to], targets)?.into(), false)
                        }
                        (_, Some(rows)) => (rows.clone(), true),
                        _ => (rows(recipe, group, prepared, split, [from, to], &mut respelled)?.into(), false),
                    };
                    ensure!(split == Split::Dev || !rows.is_empty(), "a [[data]] table has no text in {from}-{to}");
                    read.insert([from, to], rows.clone());
                    let direction = place(&mut directions, direction);
                    bitexts.push(Bitext {
                        direction,
                        style,
                        weight,
                        is_glossary,
                        is_back_translated,
                        rows,
                        is_reversed,
                    });
                }
            }
        }
        ensure!(directions.len() + styles.len() <= TAGS, "a model has at most {TAGS} directions and styles");
        Ok(Self { seed: recipe.seed, directions, training, validation, credits: back_translation.credits })
    }

    /// Gives a parent's directions the tags that they had there.
    pub fn put_first<'a>(&mut self, earlier: impl Iterator<Item = [&'a String; 2]>) -> Result<()> {
        let mut directions: Vec<Direction> = earlier.map(|codes| Direction(codes.map(String::clone))).collect();
        let mut first_style = TAGS;
        for bitext in self.training.iter_mut().chain(&mut self.validation) {
            bitext.direction = place(&mut directions, &self.directions[bitext.direction]);
            first_style = first_style.min(bitext.style.unwrap_or(TAGS));
        }
        ensure!(directions.len() <= first_style, "a model has at most {TAGS} directions and styles");
        self.directions = directions;
        Ok(())
    }

    /// Each row of the training bitexts as often as its weight says, shuffled.
    pub fn epoch(&self, random: &mut impl Rng) -> Vec<(usize, usize)> {
        let mut order = Vec::new();
        for (index, bitext) in self.training.iter().enumerate() {
            for row in 0..bitext.len() {
                order.extend(std::iter::repeat_n((index, row), (bitext.weight + random.random::<f64>()) as usize));
            }
        }
        order.shuffle(random);
        order
    }
}

fn place<T: Clone + PartialEq>(list: &mut Vec<T>, item: &T) -> usize {
    list.iter().position(|listed| listed == item).unwrap_or_else(|| {
        list.push(item.clone());
        list.len() - 1
    })
}

/// `respelled` keeps the pseudo-Haitian of each French line, which several directions need.
fn rows(
    recipe: &Recipe,
    group: &Group,
    prepared: &Prepared,
    split: Split,
    languages: [&str; 2],
    respelled: &mut FxHashMap<String, String>,
) -> Result<Vec<[String; 2]>> {
    let made_side = languages.iter().position(|&language| group.respell && language == HAITIAN);
    let wanted = languages.map(|language| if group.respell && language == HAITIAN { FRENCH } else { language });
    let mut rows = file_rows(recipe, group, split, wanted)?;
    for source in &group.sources {
        // French that is paired only with its own respelling is still stored beside its English.
        let stored = if wanted == [FRENCH; 2] { [FRENCH, crate::data::line::ENGLISH] } else { wanted };
        let found = prepared.pairs(source, split, stored)?.into_iter();
        rows.extend(
            found.map(|[first, second]| if stored == wanted { [first, second] } else { [first.clone(), first] }),
        );
    }
    if let Some(side) = made_side {
        let new = rows.par_iter().map(|row| &row[side]).filter(|french| !respelled.contains_key(*french));
        let new: Vec<_> = new.map(|french| (french.clone(), RESPELLER.respell(french, Stages::default()))).collect();
        respelled.extend(new);
        rows.iter_mut().for_each(|row| row[side] = respelled[&row[side]].clone());
    }
    Ok(rows)
}

fn file_rows(recipe: &Recipe, group: &Group, split: Split, languages: [&str; 2]) -> Result<Vec<[String; 2]>> {
    let columns =
        group.directions[0].0.each_ref().map(|code| if group.respell && code == HAITIAN { FRENCH } else { code });
    let mut rows = Vec::new();
    for file in &group.files {
        let [Some(source), Some(target)] =
            languages.map(|language| columns.iter().position(|&found| found == language))
        else {
            bail!("{} has only the two languages of its table's first direction", file.display())
        };
        for line in files::read_lines(&recipe.folder.join(file))? {
            let cells = files::cells(&line);
            ensure!(cells.len() == 2, "{}: expected two texts and one tab in `{line}`", file.display());
            if split_of(&cells[0]) == split {
                rows.push([source, target].map(|column| cells[column].nfc().collect()));
            }
        }
    }
    Ok(rows)
}
