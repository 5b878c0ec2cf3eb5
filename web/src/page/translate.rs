//! The translation view: the direction, and the result as its sentences arrive.

use super::copy::CopyButton;
use super::engine::Job;
use super::wording;
use super::workers::neural_builds;
use kreyon_shared::translation::assemble;
use kreyon_web::{Passage, Translated};
use leptos::either::Either;
use leptos::prelude::*;

const HAITIAN: &str = "hat";
/// A GPU pays for its dispatches and its larger download only on batches of sentences.
const GPU_BYTES: usize = 3000;

#[derive(Clone, Copy)]
pub struct Translation {
    /// The language on the other side from Haitian.
    other: RwSignal<String>,
    pub is_from_haitian: RwSignal<bool>,
    text: RwSignal<String>,
    /// What the last swap put in the text box, and what it took out.
    swapped: StoredValue<Option<[String; 2]>>,
    job: Job<Passage, Translated>,
}

impl Translation {
    /// `corrected` is `None` until the spelling of `text` is settled.
    pub fn new(text: RwSignal<String>, corrected: Signal<Option<String>>, is_shown: Signal<bool>) -> Self {
        let (other, is_from_haitian) = (RwSignal::new("eng".to_owned()), RwSignal::new(true));
        let wanted = move || {
            let (from, to, text) = match is_shown.get().then(|| is_from_haitian.get())? {
                true => (HAITIAN.to_owned(), other.get(), corrected.get()?),
                false => (other.get(), HAITIAN.to_owned(), text.get()),
            };
            (!text.trim().is_empty()).then_some(Passage { from, to, text })
        };
        let builds = |passage: &Passage| neural_builds(passage.text.len() >= GPU_BYTES);
        let job = Job::start("Translation", builds, wanted, |answer: &Translated| answer.is_whole);
        Self { other, is_from_haitian, text, swapped: StoredValue::new(None), job }
    }

    /// The language of the text box.
    pub fn source_language(&self) -> String {
        if self.is_from_haitian.get() { HAITIAN.to_owned() } else { self.other.get() }
    }

    fn result(&self) -> Option<String> {
        let answered = self.job.answered.read();
        answered
            .as_ref()
            .filter(|_| self.job.is_current())
            .map(|(passage, answer)| assemble(&passage.text, &answer.sentences))
    }

    /// The translation becomes the text, and swapping back at once restores what was typed.
    fn swap(&self) {
        let text = self.text.get();
        let restored = self.swapped.get_value().filter(|[put, _]| *put == text).map(|[_, taken]| taken);
        if let Some(next) = restored.or_else(|| self.result()) {
            self.swapped.set_value(Some([next.clone(), text]));
            self.text.set(next);
        }
        self.is_from_haitian.update(|is_from_haitian| *is_from_haitian = !*is_from_haitian);
    }
}

#[component]
pub fn Direction(translation: Translation) -> impl IntoView {
    let Translation { other, is_from_haitian, .. } = translation;
    let option = move |(code, name)| view! { <option value=code selected=move || other.get() == code>{name}</option> };
    let side = move |is_source: bool| match is_from_haitian.get() == is_source {
        true => Either::Left(view! { <span>{wording::HAITIAN}</span> }),
        false => Either::Right(view! {
            <select data-testid="language" aria-label=wording::OTHER_LANGUAGE on:change:target=move |event| other.set(event.target().value())>
                {wording::LANGUAGES.map(option)}
            </select>
        }),
    };
    view! {
        <div class="direction" data-testid="direction">
            {move || side(true)}
            <button data-testid="swap" aria-label=wording::SWAP title=wording::SWAP on:click=move |_| translation.swap()>"⇄"</button>
            {move || side(false)}
        </div>
    }
}

#[component]
pub fn Translate(translation: Translation) -> impl IntoView {
    let Translation { job, text, .. } = translation;
    let latest = Memo::new(move |_| job.answered.get().filter(|_| !text.read().trim().is_empty()));
    let pieces = move || {
        let (passage, answer) = latest.get()?;
        let mut end = 0;
        let mut pieces = Vec::new();
        for sentence in answer.sentences {
            pieces.push(Either::Left(
                passage.text[std::mem::replace(&mut end, sentence.span.end)..sentence.span.start].to_owned(),
            ));
            pieces.push(match sentence.is_doubtful {
                true => Either::Right(view! { <span class="doubt" title=wording::DOUBTFUL>{sentence.text}</span> }),
                false => Either::Left(sentence.text),
            });
        }
        pieces.extend(answer.is_whole.then(|| Either::Left(passage.text[end..].to_owned())));
        Some(pieces)
    };
    let language = move || latest.read().as_ref().map(|(passage, _)| wording::language_tag(&passage.to));
    let is_busy = move || !text.read().trim().is_empty() && !job.is_current();
    view! {
        <h2>{wording::TRANSLATION}</h2>
        <div class="result" data-testid="output" lang=language aria-busy=move || is_busy().to_string()>{pieces}</div>
        {job.status()}
        <div class="actions">
            <CopyButton result=Signal::derive(move || translation.result()) />
            <p class="legend">
                <span class="doubt">{wording::DOUBTFUL}</span>
                <span data-testid="engine">{move || latest.read().as_ref().map(|(_, answer)| wording::engine(answer.on_gpu))}</span>
            </p>
        </div>
        <p class="legend">{wording::ABOUT_TRANSLATION}</p>
    }
}
