use crate::{ON_GPU, device};
use kreyon_shared::container::Stored;
use kreyon_shared::translation::{BEAM, Sentence, TranslationModel, Translator, sentences};
use kreyon_web::{Passage, Translated, decode, encode};
use std::collections::HashMap;
use wasm_bindgen::prelude::*;

/// The most new sentences in one answer. A keystroke waits for no more than these.
const BATCH: usize = if ON_GPU { 24 } else { 4 };

#[wasm_bindgen]
pub struct Translation {
    translator: Translator,
    /// The last text's sentences, by direction, since typing leaves most of them as they were.
    known: HashMap<(usize, String), Vec<Sentence>>,
}

#[wasm_bindgen]
impl Translation {
    pub async fn load(model: Vec<u8>) -> Result<Translation, JsError> {
        let translator = Translator::new(TranslationModel::from_bytes(&model)?, &device().await?)?;
        Ok(Self { translator, known: HashMap::new() })
    }

    /// A [`Passage`] in, and out a few more of its sentences than last time, as [`Translated`].
    pub async fn answer(&mut self, request: Vec<u8>) -> Result<Vec<u8>, JsError> {
        let Passage { from, to, text } = decode(&request)?;
        let direction = self.translator.direction(&from, &to)?;
        let spans = sentences(&text);
        let keys: Vec<_> = spans.iter().map(|span| (direction, text[span.clone()].to_owned())).collect();
        self.known = keys.iter().filter_map(|key| self.known.remove_entry(key)).collect();

        let batch = if self.known.is_empty() { 1 } else { BATCH };
        let new: Vec<_> = keys.iter().filter(|key| !self.known.contains_key(key)).take(batch).collect();
        let texts: Vec<&str> = new.iter().map(|(_, sentence)| &sentence[..]).collect();
        let found = self.translator.translate(&texts, direction, BEAM.into()).await?;
        self.known.extend(new.into_iter().cloned().zip(found));

        let mut answer = Translated { sentences: Vec::new(), is_whole: true, on_gpu: ON_GPU };
        for (key, within) in keys.iter().zip(spans) {
            let Some(parts) = self.known.get(key) else { return encode(&Translated { is_whole: false, ..answer }) };
            let placed = |part: &Sentence| Sentence {
                span: within.start + part.span.start..within.start + part.span.end,
                ..part.clone()
            };
            answer.sentences.extend(parts.iter().map(placed));
        }
        encode(&answer)
    }
}
