//! The settings: language, style, the user's dictionary, downloads, their own models, and clearing it all.

use crate::Page;
use crate::browser::{file_button, read_text, save_file};
use crate::downloads::Pack;
use crate::saved::{Saved, Settings};
use crate::wording::{self, Language, Phrase, t};
use kreyon_shared::text::{self, single_spaced};
use leptos::html::{Dialog, Input};
use leptos::prelude::*;
use web_sys::File;

/// A word list is refused past this size.
const MAX_LIST_BYTES: f64 = 1_000_000.0;
/// The rest are found by typing their first letters.
const LISTED_WORDS: usize = 100;

pub fn view(page: Page) -> impl IntoView {
    let (dialog, is_open) = (NodeRef::<Dialog>::new(), RwSignal::new(false));
    let show = move |_| {
        is_open.set(true);
        dialog.get().iter().for_each(|dialog| _ = dialog.show_modal());
    };
    let close = move || dialog.get().iter().for_each(|dialog| dialog.close());
    let settings = page.saved.settings;
    let language = move |(language, tag, name): (Language, &'static str, &'static str)| {
        let is_spoken = move || (settings.read().interface == language).to_string();
        view! { <button lang=tag aria-pressed=is_spoken on:click=move |_| settings.write().interface = language>{name}</button> }
    };
    let switch = move |id: &'static str, name: Phrase, example: &'static str, field: fn(&mut Settings) -> &mut bool| {
        view! {
            <label class="check">
                <input type="checkbox" data-testid=id prop:checked=move || *field(&mut settings.get()) on:change=move |event| *field(&mut settings.write()) = event_target_checked(&event) />
                <span>{t(name)} " " <span class="example" lang="ht">{example}</span></span>
            </label>
        }
    };
    let open_model = Callback::new(move |file| {
        page.models.open(file);
        close();
    });
    let clear = move |_| {
        if window().confirm_with_message(wording::REALLY_CLEAR.get()).unwrap_or(false) {
            page.saved.clear();
            close();
        }
    };
    view! {
        <button class="quiet settings" data-testid="settings" on:click=show><span class="unseen">{t(wording::SETTINGS)}</span></button>
        <dialog node_ref=dialog aria-label=t(wording::SETTINGS) on:close=move |_: web_sys::Event| is_open.set(false)>
            <div class="bar">
                <h2 class="gap">{t(wording::SETTINGS)}</h2>
                <button class="quiet" data-testid="close" aria-label=t(wording::CLOSE) on:click=move |_| close()>"×"</button>
            </div>
            <Show when=move || is_open.get()>
                <div class="bar" role="group" aria-label=t(wording::INTERFACE)>{wording::LANGUAGES.map(language)}</div>
                <h3>{t(wording::STYLE)}</h3>
                <p class="hint">{t(wording::ABOUT_STYLE)}</p>
                {switch("long-pronouns", wording::LONG_PRONOUNS, "m ap → mwen ap", |settings| &mut settings.long_pronouns)}
                {switch("sentence-capitals", wording::SENTENCE_CAPITALS, "li vini. → Li vini.", |settings| &mut settings.sentence_capitals)}
                {switch("place-names", wording::PLACE_NAMES, "Port-au-Prince → Pòtoprens", |settings| &mut settings.place_names)}
                <h3>{t(wording::DICTIONARY)}</h3>
                {dictionary(page.saved)}
                <h3>{t(wording::OFFLINE)}</h3>
                {page.downloads.list()}
                <h3>{t(wording::RESEARCHERS)}</h3>
                <p class="hint">{t(wording::ABOUT_MODELS)}</p>
                {file_button("model", ".kreyon", view! { {t(wording::OPEN_MODEL)} " " <small>{move || page.downloads.size_left(Pack::Runtime)}</small> }.into_any(), open_model)}
                <h3>{t(wording::YOUR_DATA)}</h3>
                <button class="danger" data-testid="clear" on:click=clear>{t(wording::CLEAR)}</button>
                <p class="hint"><a href="models/CREDITS.md">{t(wording::CREDITS)}</a></p>
            </Show>
        </dialog>
    }
}

fn dictionary(saved: Saved) -> impl IntoView {
    let (words, field, typed, is_refused) =
        (saved.dictionary, NodeRef::<Input>::new(), RwSignal::new(String::new()), RwSignal::new(false));
    let add =
        move |list: &str| words.write().extend(text::lines(list).map(single_spaced).filter(|word| !word.is_empty()));
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        add(&std::mem::take(&mut *typed.write()));
    };
    let import = Callback::new(move |file: File| {
        leptos::task::spawn_local(async move {
            let list = if file.size() <= MAX_LIST_BYTES { read_text(&file).await.as_string() } else { None };
            let list = list.filter(|list| !list.contains(['\0', char::REPLACEMENT_CHARACTER]));
            is_refused.try_set(list.is_none());
            add(&list.unwrap_or_default());
        });
    });
    let export = move |_| {
        save_file("kreyon-mo.txt", words.read().iter().map(|word| format!("{word}\n")).collect::<String>().as_bytes())
    };
    let chips = move || {
        let chip = |word: &String| {
            let (label, removed) = (format!("{} {word}", wording::REMOVE.get()), word.clone());
            let remove = move |_| {
                words.write().remove(&removed);
                field.get().iter().for_each(|field| _ = field.focus());
            };
            view! { <li><button aria-label=label on:click=remove>{word.clone()} " ×"</button></li> }
        };
        words.read().iter().filter(|word| word.starts_with(&*typed.read())).take(LISTED_WORDS).map(chip).collect_view()
    };
    view! {
        <p class="hint">{t(wording::ABOUT_DICTIONARY)} " (" {move || words.read().len()} ")"</p>
        <form class="bar" on:submit=submit>
            <input type="text" node_ref=field data-testid="word" spellcheck="false" autocomplete="off" aria-label=t(wording::NEW_WORD) placeholder=t(wording::NEW_WORD) bind:value=typed />
            <button>{t(wording::ADD)}</button>
        </form>
        <ul class="bar chips" data-testid="dictionary">{chips}</ul>
        <div class="bar">
            {file_button("import", ".txt,.dic", t(wording::IMPORT).into_any(), import)}
            <button data-testid="export" disabled=move || words.read().is_empty() on:click=export>{t(wording::EXPORT)}</button>
        </div>
        <Show when=move || is_refused.get()><p class="notice failure" role="alert">{t(wording::BAD_LIST)}</p></Show>
    }
}
