//! The page: views and state only. Every model runs in a worker.

mod actions;
mod browser;
mod downloads;
mod entry;
mod file_job;
mod file_view;
mod job;
mod marked;
mod models;
mod passage;
mod review;
mod review_card;
mod saved;
mod score;
mod settings;
mod spell;
mod text_box;
mod translate;
mod wording;
mod workers;

use downloads::{Downloads, Pack};
use leptos::ev;
use leptos::prelude::*;
use models::Models;
use review::Review;
use saved::Saved;
use text_box::TextBox;
use translate::Translation;
use wasm_bindgen::JsCast;
use wording::{Phrase, t};

pub const HAITIAN: &str = "hat";

#[derive(Clone, Copy, PartialEq)]
pub enum View {
    Spell,
    Score,
    Translate,
}

const VIEWS: [(View, &str, Phrase, Pack); 3] = [
    (View::Spell, "#spell", wording::SPELL, Pack::Spelling),
    (View::Score, "#score", wording::SCORE, Pack::Scoring),
    (View::Translate, "#translate", wording::TRANSLATE, Pack::Translation),
];

/// What every view shares.
#[derive(Clone, Copy)]
pub struct Page {
    pub shown: Memo<View>,
    pub saved: Saved,
    pub text: Memo<String>,
    pub is_blank: Memo<bool>,
    pub downloads: Downloads,
    pub models: Models,
}

fn main() {
    console_error_panic_hook::set_once();
    mount("footer", start);
}

/// Refills an element of `index.html`.
fn mount<V: IntoView + 'static>(id: &str, view: impl FnOnce() -> V + 'static) {
    let slot = document().get_element_by_id(id).expect("index.html has it");
    slot.set_text_content(None);
    leptos::mount::mount_to(slot.unchecked_into(), || view().into_any()).forget();
}

fn start() -> impl IntoView {
    let addressed =
        || *VIEWS.iter().find(|view| location().hash().is_ok_and(|hash| hash == view.1)).unwrap_or(&VIEWS[0]);
    let current = RwSignal::new(addressed());
    let (saved, downloads) = (Saved::open(), Downloads::watch());
    let text = Memo::new(move |_| saved.draft.read().text.clone());
    let is_blank = Memo::new(move |_| text.read().trim().is_empty());
    let page =
        Page { shown: Memo::new(move |_| current.get().0), saved, text, is_blank, downloads, models: Models::new() };

    // A tab shows the size of its download, so tapping it or typing under it agrees to that.
    let agree = move || {
        untrack(|| {
            Some(current.get().3)
                .filter(|&pack| page.models.own(pack).is_none())
                .into_iter()
                .for_each(|pack| downloads.agree(pack))
        })
    };
    window_event_listener(ev::hashchange, move |_| {
        current.set(addressed());
        agree();
    });
    let languages = translate::languages(page);
    let language = Memo::new(move |_| match page.shown.get() {
        View::Spell => HAITIAN.to_owned(),
        View::Score => page.models.scoring_language(),
        View::Translate => languages.read()[0].clone(),
    });
    let text_box = TextBox::adopt(page, language, Callback::new(move |()| agree()));
    let review = Review::start(page, language);
    let translation = Translation::start(page, languages, review);
    let scores = score::start(page, language, review);
    let file = file_view::FileWork::new(page, languages);

    mount("header", move || header(page));
    mount("above", move || {
        view! {
            {notices(page)}
            <Show when=move || page.shown.get() == View::Translate>{translate::direction(translation)}</Show>
            {file.view()}
        }
    });
    mount("label", || view! { <label for="input">{t(wording::YOUR_TEXT)}</label> });
    mount("tools", move || text_box.tools(file));
    mount("result", move || {
        let result = move || match page.shown.get() {
            View::Spell => spell::view(review).into_any(),
            View::Score => score::view(page, scores).into_any(),
            View::Translate => translate::view(translation).into_any(),
        };
        (result, review.job.status(Pack::Spelling))
    });
    t(wording::PRIVACY)
}

fn header(page: Page) -> impl IntoView {
    let link = move |(view, address, name, pack): (View, &'static str, Phrase, Pack)| {
        let is_current = move || (page.shown.get() == view).then_some("page");
        let size = move || page.downloads.size_left(pack).filter(|_| page.models.own(pack).is_none());
        view! { <a href=address aria-current=is_current>{t(name)} " " <small>{size}</small></a> }
    };
    view! { <h1>"Kreyon"</h1> <nav>{VIEWS.map(link)}</nav> {settings::view(page)} }
}

fn notices(page: Page) -> impl IntoView {
    let storage = move || page.saved.trouble.get().or(page.downloads.cannot_keep().then_some(wording::NOT_OFFLINE));
    view! {
        {move || storage().map(|phrase| view! { <p class="notice" role="alert" data-testid="storage">{t(phrase)}</p> })}
        {page.downloads.update_offer()}
        {page.models.notices()}
    }
}
