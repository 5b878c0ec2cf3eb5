//! Makes pairs of text that has only its target side, by translating it the other way.

use super::translate_lines;
use crate::files;
use crate::run::Run;
use crate::training::fingerprint;
use crate::workers::Workers;
use anyhow::{Context, Result};
use burn::prelude::Device;
use indicatif::ProgressBar;
use kreyon_shared::container::Credit;
use kreyon_shared::text::single_spaced;
use kreyon_shared::translation::{TranslationModel, Translator, assemble};
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;

/// The lines in one kept file, which is as much work as a killed run loses.
const FILE_LINES: usize = 4096;

pub struct BackTranslation<'a> {
    /// Keeps what is made, so that a resumed run has the same sources at once, on any device.
    folder: PathBuf,
    device: &'a Device,
    pub(super) credits: Vec<Credit>,
}

impl<'a> BackTranslation<'a> {
    pub fn new(run: &Run, device: &'a Device) -> Self {
        Self { folder: run.back_translations(), device, credits: Vec::new() }
    }

    /// Each target after the source that `model` gives it, by greedy search.
    pub(super) fn rows(
        &mut self,
        model: &Path,
        [from, to]: [&str; 2],
        targets: Vec<String>,
    ) -> Result<Vec<[String; 2]>> {
        let loaded: TranslationModel = files::load(model)?;
        let maker = fingerprint((&loaded, from, to));
        self.credits.extend_from_slice(&loaded.credits);
        let cannot = || format!("cannot back-translate with {}", model.display());
        let translator = Translator::new(loaded, self.device).with_context(cannot)?;
        let direction = translator.direction(to, from).with_context(cannot)?;
        let workers = Workers::new(self.device)?;

        eprintln!("back-translating {} lines from {to} to {from}", targets.len());
        let targets: Vec<String> = targets.iter().map(|line| single_spaced(&line.nfc().collect::<String>())).collect();
        let bar = ProgressBar::new(targets.len() as u64);
        let mut sources: Vec<String> = Vec::new();
        for lines in targets.chunks(FILE_LINES) {
            let kept = self.folder.join(hex::encode(&fingerprint((maker, lines))[..8])).with_extension("json");
            if !kept.exists() {
                let lines: Vec<&str> = lines.iter().map(String::as_str).collect();
                let found = translate_lines(&translator, &workers, &lines, direction, 1)?;
                let made: Vec<_> = lines.iter().zip(found).map(|(line, found)| assemble(line, &found)).collect();
                files::write_atomically(&kept, &serde_json::to_vec_pretty(&made)?)?;
            }
            let made: Vec<String> =
                serde_json::from_str(&files::read_text(&kept)?).with_context(|| files::cannot_read(&kept))?;
            sources.extend(made);
            bar.inc(lines.len() as u64);
        }
        bar.finish_and_clear();
        Ok(sources.into_iter().zip(targets).map(<[String; 2]>::from).collect())
    }
}
