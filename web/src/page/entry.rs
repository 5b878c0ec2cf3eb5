//! Looks a word up in the lexicon.

use crate::downloads::Pack;
use crate::job::Job;
use crate::wording::{self, t};
use crate::{HAITIAN, Page, workers};
use kreyon_shared::lexicon::Entry;
use kreyon_web::Query;
use leptos::html::Input;
use leptos::prelude::*;

#[derive(Clone, Copy)]
pub struct Lookup {
    page: Page,
    query: RwSignal<Option<Query>>,
    job: Job<Query, Vec<Entry>>,
}

impl Lookup {
    pub fn start(page: Page) -> Self {
        let query = RwSignal::new(None);
        Self { page, query, job: Job::start(page, workers::LEXICON, || &["spelling"], move || query.get()) }
    }

    pub fn ask(self, word: String, language: String) {
        let has_lexicon = self.page.models.own(Pack::Translation).is_none();
        self.query.set(Some(Query { word, language }).filter(|query| !query.word.is_empty() && has_lexicon));
    }

    pub fn view(self, languages: Memo<[String; 2]>) -> impl IntoView {
        let field = NodeRef::<Input>::new();
        let search = move |event: leptos::ev::SubmitEvent| {
            event.prevent_default();
            self.page.downloads.agree(Pack::Translation);
            let word = field.get().map(|field| field.value()).filter(|word| !word.trim().is_empty());
            self.query.set(word.map(|word| Query { word, language: languages.read()[0].clone() }));
        };
        let row = |entry: Entry| {
            view! {
                <li>
                    <b class="word" lang=wording::language_tag(HAITIAN)>{entry.spellings().collect::<Vec<_>>().join(", ")}</b> " "
                    <small>{t(wording::part_of_speech(&entry.part_of_speech))}</small>
                    <span lang="en"><small>"EN "</small>{entry.english.join("; ")}</span>
                    <span lang="fr"><small>"FR "</small>{entry.french.join("; ")}</span>
                </li>
            }
        };
        let found = move || {
            let (_, entries) = self.job.answered.get().filter(|_| self.job.is_current())?;
            Some(match entries.is_empty() {
                true => view! { <p>{t(wording::NO_ENTRY)}</p> }.into_any(),
                false => view! { <ul class="entries">{entries.into_iter().map(row).collect_view()}</ul> }.into_any(),
            })
        };
        let on_key =
            move |event: leptos::ev::KeyboardEvent| _ = (event.key() == "Escape").then(|| self.query.set(None));
        view! {
            <div class="lookup" hidden=move || self.page.models.own(Pack::Translation).is_some() on:keydown=on_key>
                <form class="bar" role="search" on:submit=search>
                    <input type="search" node_ref=field spellcheck="false" autocomplete="off" aria-label=t(wording::TAP_A_WORD) placeholder=t(wording::TAP_A_WORD) />
                    <button>{t(wording::LOOK_UP)}</button>
                </form>
                <div class="sheet" role="group" aria-label=t(wording::LOOK_UP) data-testid="entry" hidden=move || self.query.read().is_none()>
                    <div class="bar">
                        <small>{move || self.query.get().map(|query| query.word)}</small> <span class="gap" />
                        <button class="quiet" aria-label=t(wording::CLOSE) on:click=move |_| self.query.set(None)>"×"</button>
                    </div>
                    <div aria-live="polite">{found}</div>
                    {self.job.status(Pack::Spelling)}
                </div>
            </div>
        }
    }
}
