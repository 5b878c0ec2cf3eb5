//! The translation view: the direction, and the result as its sentences arrive.

use crate::actions::actions;
use crate::downloads::Pack;
use crate::marked::{Canvas, Marked, Pane};
use crate::passage::{Gathering, Passage, Progress};
use crate::review::Review;
use crate::saved::Draft;
use crate::wording::{self, t};
use crate::{HAITIAN, Page, View, browser, entry};
use kreyon_shared::translation::assemble;
use leptos::prelude::*;

#[derive(Clone, Copy)]
pub struct Translation {
    page: Page,
    languages: Memo<[String; 2]>,
    review: Review,
    gathering: Gathering,
    lookup: entry::Lookup,
}

/// The direction that was chosen, if the model has it.
pub fn languages(page: Page) -> Memo<[String; 2]> {
    Memo::new(move |_| {
        let mut directions = page.models.directions();
        let chosen = directions.iter().position(|way| page.saved.draft.read().languages.as_ref() == Some(way));
        directions.swap_remove(chosen.unwrap_or(0))
    })
}

impl Translation {
    pub fn start(page: Page, languages: Memo<[String; 2]>, review: Review) -> Self {
        let passage = Memo::new(move |_| {
            let languages = (page.shown.get() == View::Translate && !page.is_blank.get()).then(|| languages.get())?;
            Some(Passage { text: if languages[0] == HAITIAN { review.result()? } else { page.text.get() }, languages })
        });
        let (gathering, lookup) = (Gathering::start(page, passage), entry::Lookup::start(page));
        Self { page, languages, review, gathering, lookup }
    }

    fn result(&self) -> Option<String> {
        self.gathering.result().map(|whole| assemble(&whole.passage.text, &whole.sentences))
    }

    fn reverse(&self) -> Option<[String; 2]> {
        let [from, to] = self.languages.get();
        Some([to, from]).filter(|reverse| self.page.models.directions().contains(reverse))
    }

    /// The translation becomes the text, and swapping back at once restores what was typed.
    fn swap(&self) {
        let (languages, reverse, result) = (self.languages.get(), self.reverse(), self.result());
        let mut draft = self.page.saved.draft.write();
        let undoes = |swapped: &(Draft, String)| swapped.1 == draft.text && swapped.0.languages == reverse;
        match (draft.swapped.clone().filter(|swapped| undoes(swapped)), result) {
            (Some(swapped), _) => *draft = swapped.0,
            (None, Some(text)) => {
                draft.languages = Some(languages);
                draft.give_way(Draft { text, languages: reverse, ..Draft::default() });
            }
            (None, None) => draft.languages = reverse,
        }
    }
}

pub fn direction(translation: Translation) -> impl IntoView {
    let Translation { page, languages, .. } = translation;
    let side = move |side: usize, id: &'static str, label| {
        let options = move || {
            let mut codes: Vec<String> = page.models.directions().into_iter().map(|way| way[side].clone()).collect();
            codes.sort();
            codes.dedup();
            let option = |code: String| {
                let (name, value) = (wording::language_name(&code), code.clone());
                view! { <option value=value prop:selected=move || languages.read()[side] == code>{name}</option> }
            };
            codes.into_iter().map(option).collect_view()
        };
        // The other side stays if it can, and otherwise takes the language that this one leaves.
        let choose = move |event| {
            let (code, old) = (event_target_value(&event), languages.get());
            let ways = page.models.directions().into_iter().filter(|way| way[side] == code);
            page.saved.draft.write().languages =
                ways.min_by_key(|way| (way[1 - side] != old[1 - side], way[1 - side] != old[side]));
        };
        view! { <select data-testid=id aria-label=t(label) on:change=choose>{options}</select> }
    };
    view! {
        <div class="direction" data-testid="direction">
            {side(0, "from", wording::FROM)}
            <button data-testid="swap" aria-label=t(wording::SWAP) disabled=move || translation.reverse().is_none() on:click=move |_| translation.swap()>"⇄"</button>
            {side(1, "to", wording::TO)}
        </div>
    }
}

pub fn view(translation: Translation) -> impl IntoView {
    let Translation { page, gathering, review, languages, lookup, .. } = translation;
    let latest = Memo::new(move |_| gathering.progress.get().filter(|_| !page.is_blank.get()));
    let marked = Memo::new(move |_| latest.read().as_ref().map(with_doubts).unwrap_or_default());
    let is_from_haitian = move || languages.read()[0] == HAITIAN;
    let corrected =
        Memo::new(
            move |_| if is_from_haitian() && !page.is_blank.get() { review.marked.get() } else { Marked::default() },
        );
    let [result, source] = [marked, corrected].map(|marked| Canvas::new(marked, false));

    let target = move || {
        latest.read().as_ref().map_or_else(|| languages.read()[1].clone(), |latest| latest.passage.languages[1].clone())
    };
    let is_ready = Memo::new(move |_| gathering.result().is_some());
    let engines = move || {
        let devices = latest.read().as_ref()?.devices;
        let used = [true, false].into_iter().filter(|&on_gpu| devices[usize::from(on_gpu)]);
        Some(used.map(wording::engine).collect::<Vec<_>>().join(" + "))
    };
    let doubts = move || marked.read().spans.len();
    let pane = |id, heading, class, language: Signal<String>, is_busy| {
        let on_tap = Callback::new(move |tap| lookup.ask(browser::tapped_word(&tap), language.get()));
        Pane { id, heading, class, language, is_busy, on_tap }
    };
    let is_busy = Signal::derive(move || !page.is_blank.get() && !is_ready.get());
    let result_pane = pane("output", wording::TRANSLATION, "result growing", Signal::derive(target), is_busy);
    let source_pane =
        pane("source", wording::CORRECTED_SOURCE, "result short", HAITIAN.to_owned().into(), false.into());
    view! {
        {result.view(result_pane)}
        <Show when=move || page.models.own(Pack::Translation).is_none()>{page.downloads.offer(Pack::Translation, wording::NEEDS_MODEL)}</Show>
        {gathering.job.status(Pack::Translation)}
        <Show when=move || gathering.gpu_would_help.get()>{page.downloads.offer(Pack::Gpu, wording::GPU_IS_FASTER)} {page.downloads.progress(Pack::Gpu)}</Show>
        <p class="legend">
            <span hidden=move || doubts() == 0><span class="doubt">{t(wording::DOUBTFUL)}</span> " " {doubts}</span>
            <span data-testid="engine">{engines}</span>
        </p>
        {actions(is_ready.into(), Callback::new(move |()| translation.result()))}
        <div hidden=move || corrected.read().text.is_empty()>
            {source.view(source_pane)}
        </div>
        {lookup.view(languages)}
        <p class="hint">{t(wording::ABOUT_TRANSLATION)}</p>
    }
}

fn with_doubts(Progress { passage, sentences, is_whole, .. }: &Progress) -> Marked {
    let (mut marked, mut end) = (Marked::default(), 0);
    for sentence in sentences {
        marked.push(&passage.text[std::mem::replace(&mut end, sentence.span.end)..sentence.span.start], None);
        marked.push(&sentence.text, sentence.is_doubtful.then_some("doubt"));
    }
    marked.push(if *is_whole { &passage.text[end..] } else { "" }, None);
    marked
}
