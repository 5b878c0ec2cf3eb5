//! Languages by binary characters, and the PHYLIP format that tree programs read.

use super::atlas::{Atlas, Language};
use anyhow::{Context, Result, bail, ensure};
use kreyon_shared::text;
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub struct Matrix {
    pub names: Vec<String>,
    /// One for each name, all of one length. `None` is unknown.
    pub rows: Vec<Vec<Option<bool>>>,
}

impl Matrix {
    /// A column for each value that one of the languages has.
    pub fn one_hot(atlas: &Atlas, languages: &[&Language], features: &[usize], imputes: bool) -> Self {
        let values = |language: &&Language| match imputes {
            true => atlas.imputed(language, features),
            false => features.iter().map(|&at| language.values[at]).collect(),
        };
        let values: Vec<_> = languages.par_iter().map(values).collect();
        let found =
            values.iter().flat_map(|row| row.iter().enumerate().filter_map(|(at, value)| Some((at, (*value)?))));
        let columns: BTreeSet<(usize, u8)> = found.collect();
        let row = |values: &Vec<Option<u8>>| columns.iter().map(|&(at, value)| Some(values[at]? == value)).collect();
        // Tree programs refuse spaces and Newick's marks in a name.
        let name = |language: &&Language| {
            let words = language.name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
            words.collect::<Vec<_>>().join("_")
        };
        Self { names: languages.iter().map(name).collect(), rows: values.iter().map(row).collect() }
    }

    /// Sequential PHYLIP: the counts of rows and columns, then a name and its characters on each line.
    pub fn parse(phylip: &str) -> Result<Self> {
        let mut lines = text::lines(phylip).map(str::trim).filter(|line| !line.is_empty());
        let counts = lines.next().unwrap_or_default().split_whitespace().map(|count| count.parse().ok());
        let [Some(height), Some(width)]: [Option<usize>; 2] = counts.collect::<Vec<_>>().try_into().unwrap_or_default()
        else {
            bail!("its first line must be the numbers of rows and of columns")
        };
        let (mut matrix, mut seen) = (Self { names: Vec::new(), rows: Vec::new() }, BTreeSet::new());
        for line in lines {
            let (name, characters) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            let read = |character| match character {
                '0' | '1' => Ok(Some(character == '1')),
                '?' | '-' => Ok(None),
                _ => bail!("`{name}` has `{character}`, and a character must be 0, 1 or ?"),
            };
            let row = characters.chars().filter(|c| !c.is_whitespace()).map(read).collect::<Result<Vec<_>>>()?;
            ensure!(row.len() == width, "`{name}` has {} characters on its line, not {width}", row.len());
            ensure!(seen.insert(name), "two rows are named `{name}`");
            matrix.names.push(name.to_owned());
            matrix.rows.push(row);
        }
        ensure!(matrix.rows.len() == height, "it has {} rows, not {height}", matrix.rows.len());
        Ok(matrix)
    }

    pub fn remove(&mut self, name: &str) -> Result<()> {
        let at = self.names.iter().position(|own| own == name);
        let at = at.with_context(|| format!("the matrix has no `{name}`, only {}", self.names.join(", ")))?;
        self.names.remove(at);
        self.rows.remove(at);
        Ok(())
    }

    pub fn width(&self) -> usize {
        self.rows.first().map_or(0, Vec::len)
    }
}

impl fmt::Display for Matrix {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{} {}", self.rows.len(), self.width())?;
        // Strict readers take the first ten characters for the name.
        let room = self.names.iter().map(|name| name.chars().count()).fold(9, usize::max);
        for (name, row) in self.names.iter().zip(&self.rows) {
            let characters = row.iter().map(|state| state.map_or('?', |is_present| if is_present { '1' } else { '0' }));
            writeln!(out, "{name:room$} {}", String::from_iter(characters))?;
        }
        Ok(())
    }
}
