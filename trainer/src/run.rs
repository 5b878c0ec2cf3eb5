//! A run folder: train into it, export from it.

use crate::data::prepare::Prepared;
use crate::recipe::{Job, Recipe};
use crate::respell::{self, RespellingModel};
use crate::translation::BackTranslation;
use crate::{files, language, spelling, translation};
use anyhow::{Context, Result, anyhow, ensure};
use burn::prelude::Device;
use kreyon_shared::container::{LoadError, Stored};
use kreyon_shared::language::{LanguageModel, Predictor};
use kreyon_shared::spelling::SpellingModel;
use kreyon_shared::translation::TranslationModel;
use kreyon_shared::weights::Weights;
use std::fs::{self, File};
use std::path::PathBuf;

pub struct Run(pub PathBuf);

impl Run {
    /// The best model so far, at full precision.
    pub fn model(&self) -> PathBuf {
        self.0.join("model.kreyon")
    }

    pub fn checkpoint(&self) -> PathBuf {
        self.0.join("checkpoint.kreyon")
    }

    pub fn log(&self) -> PathBuf {
        self.0.join("log.tsv")
    }

    pub fn back_translations(&self) -> PathBuf {
        self.0.join("back-translations")
    }

    /// Trains, or resumes. A network pauses once it has done `stop_at` steps.
    pub fn train(&self, recipe: &Recipe, prepared: &Prepared, device: &Device, stop_at: Option<usize>) -> Result<()> {
        let credits = recipe.credits(prepared)?;
        let _lock = self.lock()?;
        let model = match recipe.job()? {
            Job::Network(subwords, architecture, schedule) => {
                let corpus = language::Corpus::read(recipe, prepared, subwords, credits)?;
                return corpus.train_network(architecture, schedule, self, device, stop_at);
            }
            Job::Translation(origin, schedule) => {
                let corpus = translation::Corpus::read(recipe, prepared, BackTranslation::new(self, device))?;
                return translation::Translating::new(corpus, origin, schedule, credits, self)?
                    .train(self, device, stop_at);
            }
            _ if self.checkpoint().exists() => {
                anyhow::bail!("{} holds another recipe's run; give a new folder with --run", self.0.display())
            }
            Job::Ngram(subwords, shape) => {
                language::Corpus::read(recipe, prepared, subwords, credits)?.estimate_ngram(shape).to_bytes()
            }
            Job::Spelling(settings, shape) => spelling::train(recipe, settings, shape, prepared, credits)?.to_bytes(),
            Job::Respelling(settings, shape) => {
                respell::training::train(recipe, settings, shape, prepared, credits)?.to_bytes()
            }
        };
        files::write_atomically(&self.model(), &model)
    }

    /// The best model as a file to ship; a network's matrices shrink to 8 bits unless `keep_floats`.
    pub fn export(&self, keep_floats: bool) -> Result<Vec<u8>> {
        let path = self.model();
        ensure!(path.exists(), "{} holds no trained model; run `kreyon train` first", self.0.display());
        let bytes = files::read_stored(&path)?;
        let shrunk = |weights: Weights| if keep_floats { weights } else { weights.quantized() };
        let language = |mut model: LanguageModel| {
            if let Predictor::Neural(architecture, weights) = model.predictor {
                model.predictor = Predictor::Neural(architecture, shrunk(weights));
            }
            model.to_bytes()
        };
        let translation =
            |model: TranslationModel| TranslationModel { weights: shrunk(model.weights), ..model }.to_bytes();
        let readings = [
            LanguageModel::from_bytes(&bytes).map(language),
            TranslationModel::from_bytes(&bytes).map(translation),
            SpellingModel::from_bytes(&bytes).map(|_| bytes.clone()),
            RespellingModel::from_bytes(&bytes).map(|_| bytes.clone()),
        ];
        let exported = readings.into_iter().find(|reading| !matches!(reading, Err(LoadError::OtherKind(_))));
        let exported = exported.unwrap_or(Err(LoadError::Foreign));
        exported.with_context(|| format!("cannot load {}", path.display()))
    }

    fn lock(&self) -> Result<File> {
        let file = fs::create_dir_all(&self.0).and_then(|()| File::create(self.0.join("lock")));
        let file = file.with_context(|| format!("cannot write in {}", self.0.display()))?;
        file.try_lock().map_err(|error| {
            anyhow!("cannot lock {}; is another process training there? ({error})", self.0.display())
        })?;
        Ok(file)
    }
}
