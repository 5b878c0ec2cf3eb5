use crate::{ON_GPU, device};
use kreyon_shared::container::Stored;
use kreyon_shared::language::{LanguageModel, Score, Scorer, SentenceScore, WordScore};
use kreyon_shared::text::{self, Span};
use kreyon_web::{Scores, decode, encode};
use std::collections::{BTreeSet, HashMap};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Scoring {
    scorer: Scorer,
    language: String,
    /// The sentences of the last request, most of which a keystroke leaves as they were.
    known: HashMap<String, Score>,
}

#[wasm_bindgen]
impl Scoring {
    pub async fn load(model: Vec<u8>) -> Result<Scoring, JsError> {
        let model = LanguageModel::from_bytes(&model)?;
        let language = model.language.clone();
        Ok(Self { scorer: Scorer::new(model, &device().await?)?, language, known: HashMap::new() })
    }

    /// Texts in, their [`Scores`] out.
    pub async fn answer(&mut self, request: Vec<u8>) -> Result<Vec<u8>, JsError> {
        let texts: Vec<String> = decode(&request)?;
        let wanted: BTreeSet<&str> = texts.iter().flat_map(|text| sentences(text).map(|span| &text[span])).collect();
        self.known.retain(|sentence, _| wanted.contains(&**sentence));
        let new: Vec<&str> = wanted.into_iter().filter(|&sentence| !self.known.contains_key(sentence)).collect();
        let found = self.scorer.score(&new).await?;
        self.known.extend(new.into_iter().map(str::to_owned).zip(found));

        let score = |text: &String| {
            let placed = |Span { start, end }| {
                let words = self.known[&text[start..end]].sentences.iter().flat_map(|sentence| &sentence.words);
                let moved =
                    |word: &WordScore| WordScore { span: start + word.span.start..start + word.span.end, ..*word };
                SentenceScore { words: words.map(moved).collect() }
            };
            Score { sentences: sentences(text).map(placed).collect() }
        };
        encode(&Scores { texts: texts.iter().map(score).collect(), language: self.language.clone(), on_gpu: ON_GPU })
    }
}

fn sentences(text: &str) -> impl Iterator<Item = Span> {
    text::sentences(text).into_iter().map(|words| words[0].start..words[words.len() - 1].end)
}
