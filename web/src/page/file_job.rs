//! Takes a file through the workers, a little at a time.

use crate::browser::cause;
use crate::workers::{self, Workers, neural_builds};
use crate::{HAITIAN, Page};
use kreyon_shared::documents::{DocumentError, Format};
use kreyon_shared::spelling::Correction;
use kreyon_web::{Batch, Spell, Step, Stepped, Translated, Upload};
use leptos::prelude::*;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

/// About a quarter of a second's work on a phone, so that progress moves.
const SPELLING_BYTES: usize = 8000;
const TRANSLATION_BYTES: usize = 1000;
/// The share of a translation's time that spelling takes.
const SPELLING_SHARE: f64 = 0.03;

#[derive(Clone, PartialEq)]
pub enum Fault {
    Document(DocumentError),
    Format,
    Other(String),
}

impl From<JsValue> for Fault {
    fn from(thrown: JsValue) -> Self {
        Self::Other(cause(thrown))
    }
}

pub struct Finished {
    pub bytes: Vec<u8>,
    /// Corrections made, or else doubtful sentences.
    pub count: usize,
}

async fn step<T: DeserializeOwned>(documents: &mut Workers, step: Step) -> Result<T, Fault> {
    documents.ask::<Stepped<T>>(&["documents"], &step).await?.map_err(Fault::Document)
}

pub async fn first_row(file: Upload) -> Result<Vec<String>, Fault> {
    step(&mut Workers::new(workers::DOCUMENTS, None), Step::Peek(file)).await
}

/// Corrects the file, or translates it between `languages`. `report` takes the share that is done.
pub async fn run(
    page: Page,
    file: Upload,
    format: Format,
    languages: Option<[String; 2]>,
    report: impl Fn(f64),
) -> Result<Finished, Fault> {
    let start = |engine| Workers::new(engine, untrack(|| page.models.file_for(engine)));
    let preferences = untrack(|| page.saved.preferences(languages.is_none()));
    let mut documents = start(workers::DOCUMENTS);
    let passages: Vec<String> = step(&mut documents, Step::Open(file, format)).await?;

    let (mut spelling, mut corrections) = (start(workers::SPELLING), Vec::new());
    let share = if languages.is_some() { SPELLING_SHARE } else { 1.0 };
    let is_haitian = languages.as_ref().is_none_or(|[from, _]| from == HAITIAN);
    for (texts, done) in batches(passages, SPELLING_BYTES).filter(|_| is_haitian) {
        corrections.extend(
            spelling.ask::<Vec<Correction>>(&["spelling"], &Spell::Passages(texts, preferences.clone())).await?,
        );
        report(share * done);
    }
    drop(spelling);
    let mut count = corrections.iter().map(|correction| correction.edits.len()).sum();
    let texts: Vec<String> = step(&mut documents, Step::Correct(corrections)).await?;

    if let Some(languages) = languages {
        let (mut translation, mut found) = (start(workers::TRANSLATION), Vec::new());
        for (texts, done) in batches(texts, TRANSLATION_BYTES) {
            let batch = Batch { languages: languages.clone(), texts };
            found.extend(translation.ask::<Translated>(neural_builds(false), &batch).await?.texts);
            report(share + (1.0 - share) * done);
        }
        count = step(&mut documents, Step::Translate(found)).await?;
    }
    let bytes: serde_bytes::ByteBuf = step(&mut documents, Step::Write).await?;
    Ok(Finished { bytes: bytes.into_vec(), count })
}

/// Runs of about `bytes`, each with the share of all that it completes.
fn batches(texts: Vec<String>, bytes: usize) -> impl Iterator<Item = (Vec<String>, f64)> {
    let total = texts.iter().map(|text| text.len() + 1).sum::<usize>();
    let (mut texts, mut done) = (texts.into_iter(), 0);
    std::iter::from_fn(move || {
        let (mut batch, goal) = (Vec::new(), done + bytes);
        while let Some(text) = (done < goal).then(|| texts.next()).flatten() {
            done += text.len() + 1;
            batch.push(text);
        }
        (!batch.is_empty()).then_some((batch, done as f64 / total as f64))
    })
}
