//! Texts in, translated sentences out.

use super::facts::Facts;
use super::glossary::Knowledge;
use super::network::Network;
use super::numbers::restyle;
use super::parts::Kind;
use super::search::{Hypothesis, Request, Search};
use super::sentences::{halves, sentences};
use super::source::Source;
use super::variants::with_known_variants;
use super::vocabulary::{SLOTS, Sign, Vocabulary};
use super::{Direction, TranslationModel};
use crate::container::LoadError;
use crate::text::{self, Span};
use burn::prelude::*;
use burn::tensor::ExecutionError;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// A longer sentence is translated in parts, since training showed few.
pub const MAX_TOKENS: usize = 140;
/// How many translations the search usually keeps.
pub const BEAM: u8 = 4;
/// Source tokens per batch, which bounds memory.
const BATCH_TOKENS: usize = 768;
/// A sentence with less confidence is doubtful.
const DOUBT: f32 = 0.55;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sentence {
    /// In the source text.
    pub span: Span,
    pub text: String,
    /// The geometric mean of its tokens' probabilities.
    pub confidence: f32,
    pub is_doubtful: bool,
}

/// The text with each sentence replaced, and the white space between them as it was.
pub fn assemble(source: &str, sentences: &[Sentence]) -> String {
    text::replaced(source, sentences.iter().map(|sentence| (sentence.span.clone(), &sentence.text)))
}

/// A translation model that is ready to run on one device.
pub struct Translator {
    network: Network,
    vocabulary: Vocabulary,
    directions: Vec<Direction>,
    is_free: Vec<bool>,
}

#[derive(Debug, thiserror::Error)]
#[error("the model has no {0}, only {1}")]
pub struct UnknownDirection(String, String);

/// A sentence on its way through the search.
struct Job {
    span: Span,
    sentence: String,
    /// `None` if there is nothing to translate.
    request: Option<Request>,
    literals: Vec<String>,
    facts: Option<Facts>,
    shouts: bool,
    is_doubtful: bool,
}

/// A translation, and a job that should do better.
type Outcome = (Sentence, Option<Job>);

impl Translator {
    pub fn new(model: TranslationModel, device: &Device) -> Result<Self, LoadError> {
        let TranslationModel { vocabulary, directions, architecture, weights, .. } = model;
        let network = weights.load_into(Network::new(&architecture, vocabulary.size(), device), device)?;
        // Digits come only from slots, so that none is ever invented.
        let is_free = |token| match vocabulary.sign(token) {
            Some(sign) => matches!(sign, Sign::Capital | Sign::Capitals | Sign::Unspaced),
            None => {
                let mut bytes = Vec::new();
                vocabulary.0.decode(token, &mut bytes);
                !bytes.iter().any(|byte| byte.is_ascii_digit() || byte.is_ascii_control())
            }
        };
        Ok(Self { is_free: (0..vocabulary.size() as u32).map(is_free).collect(), network, vocabulary, directions })
    }

    /// Each from one ISO 639-3 code to another.
    pub fn directions(&self) -> Vec<[String; 2]> {
        self.directions.iter().map(|way| [way.from.clone(), way.to.clone()]).collect()
    }

    /// The number of a direction between two ISO 639-3 codes.
    pub fn direction(&self, from: &str, to: &str) -> Result<usize, UnknownDirection> {
        let names: Vec<String> = self.directions.iter().map(|way| format!("{} to {}", way.from, way.to)).collect();
        let wanted = format!("{from} to {to}");
        names.iter().position(|name| *name == wanted).ok_or_else(|| UnknownDirection(wanted, names.join(", ")))
    }

    /// The sentences of each text. `direction` is from [`Self::direction`], and a `beam` of 1 is greedy.
    /// It is asynchronous because a browser can only read a GPU's results that way.
    pub async fn translate(
        &self,
        texts: &[&str],
        direction: usize,
        beam: usize,
    ) -> Result<Vec<Vec<Sentence>>, ExecutionError> {
        let mut jobs = Vec::new();
        let mut counts = Vec::new();
        for text in texts {
            let before = jobs.len();
            sentences(text).into_iter().for_each(|span| self.plan(text, span, direction, &mut jobs));
            counts.push(jobs.len() - before);
        }

        let mut found = self.solve(jobs, direction, beam).await?;
        // Digits cannot be lost, so they stand in for a number word that was.
        let (places, again): (Vec<usize>, Vec<Job>) =
            found.iter_mut().enumerate().filter_map(|(place, (_, again))| Some((place, again.take()?))).unzip();
        for (place, better) in places.into_iter().zip(self.solve(again, direction, beam).await?) {
            found[place] = better;
        }
        let mut sentences = found.into_iter().map(|(sentence, _)| sentence);
        Ok(counts.into_iter().map(|count| sentences.by_ref().take(count).collect()).collect())
    }

    async fn solve(&self, jobs: Vec<Job>, direction: usize, beam: usize) -> Result<Vec<Outcome>, ExecutionError> {
        let mut requests: Vec<(usize, &Request)> =
            jobs.iter().enumerate().filter_map(|(index, job)| Some((index, job.request.as_ref()?))).collect();
        requests.sort_by_key(|(_, request)| std::cmp::Reverse(request.tokens.len()));
        let search =
            Search { network: &self.network, vocabulary: &self.vocabulary, is_free: &self.is_free, beam: beam.max(1) };
        let mut found = vec![Vec::new(); jobs.len()];
        let mut waiting = &requests[..];
        while let Some((_, longest)) = waiting.first() {
            let batch;
            (batch, waiting) = waiting.split_at(BATCH_TOKENS.div_ceil(longest.tokens.len()).min(waiting.len()));
            let hypotheses = search.run(&batch.iter().map(|&(_, request)| request).collect::<Vec<_>>()).await?;
            batch.iter().zip(hypotheses).for_each(|(&(index, _), hypotheses)| found[index] = hypotheses);
        }
        Ok(jobs.into_iter().zip(found).map(|(job, hypotheses)| self.choose(job, &hypotheses, direction)).collect())
    }

    /// The best hypothesis that keeps the source's facts, or else the best.
    fn choose(&self, job: Job, hypotheses: &[Hypothesis], direction: usize) -> Outcome {
        let Job { span, sentence, literals, facts, shouts, is_doubtful, .. } = job;
        let both_facts = |text: &str| facts.as_ref().zip(Facts::of(text, &self.directions[direction].to));
        let written = hypotheses.iter().map(|hypothesis| {
            let text = self.vocabulary.decode(&hypothesis.tokens, &literals, shouts);
            let faults = both_facts(&text).map_or(0, |(source, target)| source.conflicts(&target));
            ((hypothesis.is_forced, faults), hypothesis.mean_log_prob().exp(), text)
        });
        let (flaws, confidence, text) =
            written.min_by_key(|found| found.0).unwrap_or_else(|| ((false, 0), 1.0, literals.concat()));
        let conflicting = if flaws.1 > 0 { both_facts(&text) } else { None };
        let mended = conflicting.and_then(|(source, target)| source.with_digits(&sentence, &target));
        let again = mended.and_then(|mended| self.job(&mended, span.clone(), direction));
        let is_doubtful = is_doubtful || flaws != (false, 0) || confidence < DOUBT;
        (Sentence { span, text, confidence, is_doubtful }, again)
    }

    fn plan(&self, text: &str, span: Span, direction: usize, jobs: &mut Vec<Job>) {
        let typed = &text[span.clone()];
        match self.job(typed, span, direction) {
            Some(job) => jobs.push(job),
            None => (halves(typed).into_iter().filter(|half| !half.is_empty()))
                .for_each(|half| self.plan(text, text::span_of(text, half), direction, jobs)),
        }
    }

    /// `None` if the sentence is too long.
    fn job(&self, typed: &str, span: Span, direction: usize) -> Option<Job> {
        let Direction { from, to, glossary } = &self.directions[direction];
        let sentence: String = typed.nfc().filter(|&c| !text::is_invisible(c)).collect();
        let sentence = with_known_variants(&sentence, from, glossary);
        let source = Source::read(&sentence, glossary, |_| true);
        let mut job = Job {
            span,
            sentence: sentence.clone(),
            request: None,
            literals: Vec::new(),
            facts: Facts::of(&sentence, from),
            shouts: text::is_shouted(typed),
            is_doubtful: false,
        };
        let has_words =
            source.parts.iter().any(|(part, knowledge)| part.kind == Kind::Word && *knowledge != Knowledge::Copied);
        let mut end = 0;
        for (kind, literal) in source.literals() {
            if !has_words {
                let at = text::span_of(&sentence, literal);
                job.literals.push(sentence[std::mem::replace(&mut end, at.end)..at.start].to_owned());
            }
            let number = (kind == Kind::Number).then(|| restyle(literal, from, to));
            let is_new_word = kind == Kind::Word && literal.starts_with(char::is_lowercase);
            job.is_doubtful |= is_new_word || number.as_ref().is_some_and(|number| number.is_ambiguous);
            job.literals.push(number.map_or_else(|| literal.to_owned(), |number| number.text));
        }
        if !has_words {
            job.literals.push(sentence[end..].to_owned());
            return Some(job);
        }
        let mut tokens = vec![self.vocabulary.token(Sign::Tag(direction))];
        source.push_tokens(&self.vocabulary, 0, &mut tokens);
        let fits = tokens.len() <= MAX_TOKENS && job.literals.len() <= SLOTS;
        job.request = Some(Request { tokens, slots: job.literals.len(), length: source.parts.len() });
        (fits || source.parts.len() == 1).then_some(job)
    }
}
