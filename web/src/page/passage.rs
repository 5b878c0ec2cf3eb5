//! Gathers a text's translation from the workers, a few sentences at a time.

use crate::downloads::Pack;
use crate::job::Job;
use crate::workers::{TRANSLATION, forced_builds, neural_builds};
use crate::{Page, browser};
use kreyon_shared::text::Span;
use kreyon_shared::translation::{Sentence, sentences};
use kreyon_web::{Batch, Translated};
use leptos::prelude::*;
use std::collections::HashMap;

/// The most sentences in one request. A keystroke waits for no more than the CPU's.
const CPU_BATCH: usize = 4;
const GPU_BATCH: usize = 24;
/// With less than this left, a GPU is not worth its download and its memory.
const GPU_BYTES: usize = 3000;

#[derive(Clone, PartialEq)]
pub struct Passage {
    /// The ISO 639-3 codes of the text and of its translation.
    pub languages: [String; 2],
    pub text: String,
}

/// The first sentences of a passage's translation, or all of them.
#[derive(Clone, PartialEq)]
pub struct Progress {
    pub passage: Passage,
    pub sentences: Vec<Sentence>,
    pub is_whole: bool,
    /// Whether the CPU and the GPU had a share.
    pub devices: [bool; 2],
}

/// By languages and source sentence: its translation, and whether a GPU made it.
type Known = HashMap<([String; 2], String), (Vec<Sentence>, bool)>;

/// The CPU works from the first sentence on and a GPU from the last back, so the faster does more of a long text.
#[derive(Clone, Copy)]
pub struct Gathering {
    /// The last that had anything to show.
    pub progress: Memo<Option<Progress>>,
    passage: Memo<Option<Passage>>,
    pub job: Job<Batch, Translated>,
    /// The text is long, and the device has a GPU.
    pub gpu_would_help: Memo<bool>,
}

impl Gathering {
    pub fn start(page: Page, passage: Memo<Option<Passage>>) -> Self {
        let known = RwSignal::new(Known::new());
        let pieces = Memo::new(move |_| {
            let Passage { languages, text } = passage.get()?;
            let keyed = |span: Span| (span.start, (languages.clone(), text[span].to_owned()));
            Some(sentences(&text).into_iter().map(keyed).collect::<Vec<_>>())
        });
        let next = move |choose: &dyn Fn(&[&String]) -> Span| {
            let (pieces, known) = (pieces.read(), known.read());
            let keys = pieces.as_ref()?.iter().map(|(_, key)| key);
            let waiting: Vec<_> = keys.filter(|key| !known.contains_key(key)).map(|(_, text)| text).collect();
            let texts: Vec<String> = waiting[choose(&waiting)].iter().copied().cloned().collect();
            Some(Batch { languages: passage.read().as_ref()?.languages.clone(), texts })
                .filter(|batch| !batch.texts.is_empty())
        };

        let is_started = move || pieces.read().iter().flatten().any(|(_, key)| known.read().contains_key(key));
        let first = move || next(&|waiting| 0..waiting.len().min(if is_started() { CPU_BATCH } else { 1 }));
        let from_first = Job::start(page, TRANSLATION, || neural_builds(false), first);

        let is_long =
            Memo::new(move |_| passage.read().as_ref().is_some_and(|passage| passage.text.len() >= GPU_BYTES));
        let has_gpu = RwSignal::new(false);
        Effect::new(move |has_asked: Option<bool>| {
            if has_asked != Some(true) && is_long.get() && forced_builds().is_none() {
                leptos::task::spawn_local(async move { has_gpu.set(browser::has_gpu(false).await) });
            }
            has_asked == Some(true) || is_long.get()
        });
        let gpu_would_help = Memo::new(move |_| has_gpu.get() && is_long.get());
        let last = move || {
            (has_gpu.get() && page.downloads.may_use(Pack::Gpu)).then_some(())?;
            next(&|waiting| match waiting.iter().map(|text| text.len()).sum() {
                GPU_BYTES.. => waiting.len().saturating_sub(GPU_BATCH)..waiting.len(),
                _ => 0..0,
            })
        };
        let from_last = Job::start(page, TRANSLATION, || &["webgpu"], last);
        Effect::new(move || _ = from_last.has_failed().then(|| has_gpu.set(false)));
        let model = Memo::new(move |_| page.models.file_for(TRANSLATION));
        Effect::watch(move || model.get(), move |_, _, _| known.write().clear(), false);

        Effect::new(move || {
            let answers = [from_first, from_last].map(|job| job.answered.get());
            let mut known = known.write();
            // Typing leaves most sentences as they were, and a trail of others that are not needed again.
            if let Some(pieces) = &*pieces.read_untracked() {
                *known = pieces.iter().filter_map(|(_, key)| known.remove_entry(key)).collect();
            }
            for (Batch { languages, texts }, Translated { texts: found, on_gpu, .. }) in answers.into_iter().flatten() {
                for (text, found) in texts.into_iter().zip(found) {
                    known.entry((languages.clone(), text)).or_insert((found, on_gpu));
                }
            }
        });

        let progress = Memo::new(move |last: Option<&Option<Progress>>| {
            let gathered = || {
                let mut progress =
                    Progress { passage: passage.get()?, sentences: Vec::new(), is_whole: true, devices: [false; 2] };
                let known = known.read();
                for (start, key) in pieces.read().as_ref()? {
                    let Some((parts, on_gpu)) = known.get(key) else {
                        return Some(Progress { is_whole: false, ..progress });
                    };
                    let placed = |part: &Sentence| Sentence {
                        span: start + part.span.start..start + part.span.end,
                        ..part.clone()
                    };
                    progress.sentences.extend(parts.iter().map(placed));
                    progress.devices[usize::from(*on_gpu)] = true;
                }
                Some(progress)
            };
            gathered()
                .filter(|progress| progress.is_whole || !progress.sentences.is_empty())
                .or_else(|| last.filter(|_| !page.is_blank.get() && !known.read().is_empty())?.clone())
        });
        // So that it forgets an emptied text in any view.
        Effect::new(move || _ = progress.read());
        Self { progress, passage, job: from_first, gpu_would_help }
    }

    /// The translation of the passage as it is now, once it is whole.
    pub fn result(&self) -> Option<Progress> {
        self.progress
            .get()
            .filter(|progress| progress.is_whole && self.passage.read().as_ref() == Some(&progress.passage))
    }
}
