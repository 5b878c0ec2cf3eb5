//! The spelling view: the result with each change marked, and the choices behind a mark.

use super::copy::CopyButton;
use super::engine::Job;
use super::wording;
use kreyon_shared::spelling::{Correction, Edit};
use leptos::either::Either;
use leptos::prelude::*;
use std::collections::HashMap;

/// An edit or a suggestion, as the page shows it.
#[derive(Clone, PartialEq)]
struct Mark {
    edit: Edit,
    original: String,
    shown: String,
}

#[derive(Clone, PartialEq)]
enum Piece {
    Plain(String),
    Marked(Mark),
}

/// The normalizer's correction with the user's own choices over it.
#[derive(Clone, Copy)]
pub struct Review {
    job: Job<String, Correction>,
    /// By where the original stands, and what it is.
    choices: RwSignal<HashMap<(usize, String), String>>,
    pieces: Memo<Option<Vec<Piece>>>,
}

impl Review {
    pub fn new(job: Job<String, Correction>) -> Self {
        let choices = RwSignal::new(HashMap::new());
        let pieces = Memo::new(move |_| {
            job.answered.read().as_ref().map(|(text, correction)| pieces(text, correction, &choices.read()))
        });
        Self { job, choices, pieces }
    }

    /// `None` until the present text is corrected.
    pub fn result(&self) -> Option<String> {
        let text = |piece: &Piece| match piece {
            Piece::Plain(text) | Piece::Marked(Mark { shown: text, .. }) => text.clone(),
        };
        self.pieces.read().as_ref().filter(|_| self.job.is_current()).map(|pieces| pieces.iter().map(text).collect())
    }

    fn mark_at(&self, start: usize) -> Option<Mark> {
        self.pieces.read().iter().flatten().find_map(|piece| match piece {
            Piece::Marked(mark) if mark.edit.span.start == start => Some(mark.clone()),
            _ => None,
        })
    }
}

fn pieces(text: &str, correction: &Correction, choices: &HashMap<(usize, String), String>) -> Vec<Piece> {
    let applied = correction.edits.iter().map(|edit| (edit, true));
    let mut edits: Vec<_> = applied.chain(correction.suggestions.iter().map(|edit| (edit, false))).collect();
    edits.sort_by_key(|(edit, _)| edit.span.start);
    let (mut pieces, mut done) = (Vec::new(), 0);
    for (edit, is_applied) in edits {
        let original = text[edit.span.clone()].to_owned();
        let by_default = if is_applied { &edit.replacement } else { &original };
        let shown = choices.get(&(edit.span.start, original.clone())).unwrap_or(by_default).clone();
        pieces.push(Piece::Plain(text[done..edit.span.start].to_owned()));
        pieces.push(Piece::Marked(Mark { edit: edit.clone(), original, shown }));
        done = edit.span.end;
    }
    pieces.push(Piece::Plain(text[done..].to_owned()));
    pieces
}

#[component]
pub fn Spell(review: Review) -> impl IntoView {
    let job = review.job;
    let opened = RwSignal::new(None);
    let piece = move |piece| match piece {
        Piece::Plain(text) => Either::Left(text),
        Piece::Marked(Mark { edit, original, shown }) => {
            let open = move || opened.set(Some(edit.span.start));
            let on_key = move |event: leptos::ev::KeyboardEvent| {
                if matches!(&*event.key(), "Enter" | " ") {
                    event.prevent_default();
                    open();
                }
            };
            let class = if shown == original { "doubt" } else { "change" };
            let title = format!("{original} → {}", edit.replacement);
            Either::Right(
                view! { <mark class=class title=title role="button" tabindex="0" on:click=move |_| open() on:keydown=on_key>{shown}</mark> },
            )
        }
    };
    view! {
        <h2>{wording::RESULT}</h2>
        <div class="result" data-testid="output" aria-busy=move || job.is_working().to_string()>
            {move || review.pieces.get().into_iter().flatten().map(piece).collect_view()}
        </div>
        {move || opened.get().and_then(|start| review.mark_at(start)).map(|mark| view! { <Choices review mark /> })}
        <div class="actions">
            <CopyButton result=Signal::derive(move || review.result()) />
            <p class="legend"><span class="change">{wording::CHANGED}</span> <span class="doubt">{wording::DOUBTFUL}</span></p>
        </div>
    }
}

#[component]
fn Choices(review: Review, mark: Mark) -> impl IntoView {
    let Mark { edit, original, shown } = mark;
    let key = (edit.span.start, original.clone());
    let button = |spelling: String| {
        let (key, chosen) = (key.clone(), spelling.clone());
        let choose = move |_| {
            review.choices.write().insert(key.clone(), chosen.clone());
        };
        let pressed = (spelling == shown).to_string();
        view! { <button aria-pressed=pressed on:click=choose>{spelling}</button> }
    };
    view! {
        <aside class="choices" data-testid="choices" aria-live="polite">
            <p>{wording::reason(edit.reason)}</p>
            <p>{[edit.replacement].into_iter().chain(edit.alternatives).map(button).collect_view()}</p>
            <p>{wording::AS_TYPED} " " {button(original)}</p>
        </aside>
    }
}
