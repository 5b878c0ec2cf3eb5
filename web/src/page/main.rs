//! The page: views and state only. Every model runs in a worker.

mod engine;
mod score;
mod spell;
mod wording;

use engine::Job;
use kreyon_shared::spelling::Correction;
use leptos::prelude::*;
use spell::Review;

fn main() {
    console_error_panic_hook::set_once();
    mount_to_body(App);
}

#[component]
fn App() -> impl IntoView {
    let is_score_address = || location().hash().is_ok_and(|hash| hash == "#score");
    let scoring = RwSignal::new(is_score_address());
    window_event_listener(leptos::ev::hashchange, move |_| scoring.set(is_score_address()));

    let text = RwSignal::new(String::new());
    let spelling: Job<String, Correction> = Job::start(&["spelling"], move || Some(text.get()));
    let review = Review::new(spelling);
    // Nothing for scoring is downloaded until its view has a text.
    let scores = Job::start(score::builds(), move || {
        let typed = text.get();
        let corrected = review.result().filter(|_| spelling.is_current());
        (scoring.get() && !typed.trim().is_empty() && !spelling.is_working())
            .then(|| [typed].into_iter().chain(corrected).collect())
    });

    view! {
        <header>
            <h1>"Kreyon"</h1>
            <nav>
                <a href="#spell" aria-current=move || (!scoring.get()).then_some("page")>{wording::SPELL}</a>
                <a href="#score" aria-current=move || scoring.get().then_some("page")>{wording::SCORE}</a>
            </nav>
        </header>
        <main>
            <section>
                <h2><label for="input">{wording::YOUR_TEXT}</label></h2>
                // A browser's own spelling check may send the text to a server.
                <textarea id="input" data-testid="input" spellcheck="false" placeholder=wording::EXAMPLE bind:value=text />
            </section>
            <section>
                <Show when=move || scoring.get() fallback=move || view! { <spell::Spell review /> }>
                    <score::Score scores has_text=Signal::derive(move || !text.read().trim().is_empty()) />
                </Show>
            </section>
        </main>
        <footer>{wording::PRIVACY}</footer>
    }
}
