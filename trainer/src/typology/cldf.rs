//! Joins WALS, APiCS and Dyen's word lists, which are all in CLDF's tables.

use super::atlas::{Atlas, Feature, Language, WordList};
use crate::files;
use anyhow::{Context, Result, ensure};
use rustc_hash::FxHashMap;
use std::path::Path;

/// Dyen has no Haitian, and the Antillean creole is its nearest.
const STAND_INS: [[&str; 2]; 1] = [["hat", "acf"]];

/// The named columns of each row.
fn table<const N: usize>(folder: &Path, name: &str, columns: [&str; N]) -> Result<Vec<[String; N]>> {
    let path = folder.join(name);
    ensure!(path.exists(), "there is no {}; run `kreyon data fetch wals apics dyen`", path.display());
    let text = files::read_text(&path)?;
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let mut read = || {
        let header = reader.headers()?;
        let place =
            |column| header.iter().position(|name| name == column).with_context(|| format!("no column {column}"));
        let places = columns.into_iter().map(place).collect::<Result<Vec<_>>>()?;
        let cells = |row: csv::StringRecord| std::array::from_fn(|at| row[places[at]].to_owned());
        reader.records().map(|row| Ok(cells(row?))).collect::<Result<_>>()
    };
    read().with_context(|| files::cannot_read(&path))
}

impl Atlas {
    /// `raw` holds the three sources' folders. `wals_only` leaves out the values of APiCS, which otherwise win.
    pub fn read(raw: &Path, wals_only: bool) -> Result<Self> {
        let mut atlas = Self { features: Vec::new(), languages: Vec::new() };
        let features = atlas.add_wals(&raw.join("wals"))?;
        atlas.add_apics(&raw.join("apics"), &features, !wals_only)?;
        atlas.add_dyen(&raw.join("dyen/cldf"))?;
        Ok(atlas)
    }

    /// Gives the place of each feature, by its id.
    fn add_wals(&mut self, folder: &Path) -> Result<FxHashMap<String, usize>> {
        let (mut features, mut languages) = (FxHashMap::default(), FxHashMap::default());
        for [id, name] in table(folder, "parameters.csv", ["ID", "Name"])? {
            features.insert(id, self.features.len());
            self.features.push(Feature { name, apics_number: None, values: Default::default() });
        }
        for [feature, number, name] in table(folder, "codes.csv", ["Parameter_ID", "Number", "Name"])? {
            if let (Some(&feature), Ok(number)) = (features.get(&feature), number.parse()) {
                self.features[feature].values.insert(number, name);
            }
        }
        for [id, name, codes, genus] in table(folder, "languages.csv", ["ID", "Name", "ISO_codes", "Genus"])? {
            languages.insert(id, self.languages.len());
            self.add_language(name, &codes).is_contact = genus == "Creoles and Pidgins";
        }
        for [language, feature, value] in table(folder, "values.csv", ["Language_ID", "Parameter_ID", "Value"])? {
            if let (Some(&language), Some(&feature)) = (languages.get(&language), features.get(&feature)) {
                self.set(language, feature, value.parse().ok());
            }
        }
        Ok(features)
    }

    fn add_apics(&mut self, folder: &Path, in_wals: &FxHashMap<String, usize>, with_values: bool) -> Result<()> {
        let (mut features, mut languages) = (FxHashMap::default(), FxHashMap::default());
        for [id, wals_id] in table(folder, "parameters.csv", ["ID", "WALS_ID"])? {
            if let Some(&feature) = in_wals.get(&wals_id) {
                self.features[feature].apics_number = id.parse().ok();
                features.insert(id, feature);
            }
        }
        let rows = table(folder, "languages.csv", ["ID", "Name", "ISO639P3code", "Lexifier", "Default_Lect_ID"])?;
        for [id, name, code, lexifier, _] in rows.into_iter().filter(|[.., main_lect]| main_lect.is_empty()) {
            // Three Cape Verdean creoles have one code, and stay three.
            let place = self.place_of(&code).filter(|&at| self.languages[at].lexifier.is_none());
            languages.insert(id, place.unwrap_or(self.languages.len()));
            let language = match place {
                Some(at) => &mut self.languages[at],
                None => self.add_language(name, &code),
            };
            (language.is_contact, language.lexifier) = (true, Some(lexifier));
        }
        for [language, feature, notes] in table(folder, "values.csv", ["Language_ID", "Parameter_ID", "Metadata"])? {
            if let (Some(&language), Some(&feature), true) =
                (languages.get(&language), features.get(&feature), with_values)
            {
                // A language may have several of APiCS's values, which its editors have made into one of WALS's.
                let notes: serde_json::Value = serde_json::from_str(&notes).unwrap_or_default();
                self.set(
                    language,
                    feature,
                    notes["wals_value_number"].as_u64().and_then(|value| value.try_into().ok()),
                );
            }
        }
        Ok(())
    }

    fn add_dyen(&mut self, folder: &Path) -> Result<()> {
        let mut lists: FxHashMap<String, WordList> = FxHashMap::default();
        for [language, cognacy] in table(folder, "forms.csv", ["Language_ID", "Cognacy"])? {
            let set = cognacy.split_once('-').and_then(|(meaning, set)| Some((meaning, set.parse().ok()?)));
            // Set 0 is no word, and 1 a word without cognates. The 100s and the 400s are doubtful.
            if let Some((meaning, set @ 1..)) = set {
                let sets = lists.entry(language).or_default().cognates.entry(meaning.to_owned()).or_default();
                sets.extend(matches!(set, 2..100 | 200..400).then_some(set));
            }
        }
        for [id, name, code] in table(folder, "languages.csv", ["ID", "Name", "ISO639P3code"])? {
            let Some(list) = lists.get(&id) else { continue };
            let stood_for = STAND_INS.iter().filter(|[_, own]| *own == code).map(|[other, _]| *other);
            for at in stood_for.chain([&*code]).filter_map(|code| self.place_of(code)).collect::<Vec<_>>() {
                let words = &mut self.languages[at].words;
                if words.as_ref().is_none_or(|held| held.cognates.len() < list.cognates.len()) {
                    *words = Some(WordList { name: name.clone(), ..list.clone() });
                }
            }
        }
        Ok(())
    }

    fn add_language(&mut self, name: String, codes: &str) -> &mut Language {
        let codes = codes.split_whitespace().map(str::to_owned).collect();
        self.languages.push_mut(Language { name, codes, values: vec![None; self.features.len()], ..Default::default() })
    }

    fn set(&mut self, language: usize, feature: usize, value: Option<u8>) {
        if value.is_some_and(|value| self.features[feature].values.contains_key(&value)) {
            self.languages[language].values[feature] = value;
        }
    }
}
