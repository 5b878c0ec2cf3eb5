//! The page: views and state only. Every model runs in a worker.

mod copy;
mod engine;
mod score;
mod spell;
mod translate;
mod wording;
mod workers;

use engine::Job;
use kreyon_shared::spelling::Correction;
use leptos::either::EitherOf3;
use leptos::prelude::*;
use spell::Review;
use translate::Translation;

#[derive(Clone, Copy, PartialEq)]
enum View {
    Spell,
    Score,
    Translate,
}

const VIEWS: [(View, &str, &str); 3] = [
    (View::Spell, "#spell", wording::SPELL),
    (View::Score, "#score", wording::SCORE),
    (View::Translate, "#translate", wording::TRANSLATE),
];

fn main() {
    console_error_panic_hook::set_once();
    mount_to_body(App);
}

#[component]
fn App() -> impl IntoView {
    let addressed =
        || VIEWS.iter().find(|view| location().hash().is_ok_and(|hash| hash == view.1)).unwrap_or(&VIEWS[0]).0;
    let shown = RwSignal::new(addressed());
    window_event_listener(leptos::ev::hashchange, move |_| shown.set(addressed()));

    let text = RwSignal::new(String::new());
    let spelling: Job<String, Correction> =
        Job::start("Spelling", |_| &["spelling"], move || Some(text.get()), |_| true);
    let review = Review::new(spelling);
    let corrected = Signal::derive(move || review.result());
    // Nothing for a network is downloaded until its view has a text.
    let to_score = move || {
        let typed = text.get();
        (shown.get() == View::Score && !typed.trim().is_empty() && !spelling.is_working())
            .then(|| [typed].into_iter().chain(corrected.get()).collect())
    };
    let scores = Job::start("Scoring", |_| workers::neural_builds(true), to_score, |_| true);
    let is_translating = Signal::derive(move || shown.get() == View::Translate);
    let translation = Translation::new(text, corrected, is_translating);
    let is_haitian = move || !is_translating.get() || translation.is_from_haitian.get();

    let link = move |(view, address, name)| view! { <a href=address aria-current=move || (shown.get() == view).then_some("page")>{name}</a> };
    let result = move || match shown.get() {
        View::Spell => EitherOf3::A(view! { <spell::Spell review /> }),
        View::Score => EitherOf3::B(
            view! { <score::Score scores has_text=Signal::derive(move || !text.read().trim().is_empty()) /> },
        ),
        View::Translate => EitherOf3::C(view! { <translate::Translate translation /> }),
    };
    view! {
        <header>
            <h1>"Kreyon"</h1>
            <nav>{VIEWS.map(link)}</nav>
        </header>
        <Show when=move || is_translating.get()><translate::Direction translation /></Show>
        <main>
            <section>
                <h2><label for="input">{wording::YOUR_TEXT}</label></h2>
                // A browser's own spelling check may send the text to a server.
                <textarea
                    id="input"
                    data-testid="input"
                    spellcheck="false"
                    lang=move || is_translating.get().then(|| wording::language_tag(&translation.source_language()))
                    placeholder=move || is_haitian().then_some(wording::EXAMPLE)
                    bind:value=text
                />
            </section>
            <section>{result} <Show when=is_haitian>{spelling.status()}</Show></section>
        </main>
        <footer>{wording::PRIVACY}</footer>
    }
}
