//! The spelling view: the result with each change marked.

use crate::HAITIAN;
use crate::actions::actions;
use crate::marked::{Canvas, Pane};
use crate::review::Review;
use crate::review_card::Walk;
use crate::wording::{self, t};
use leptos::ev::{self, KeyboardEvent, MouseEvent};
use leptos::prelude::*;
use web_sys::{Element, ScrollIntoViewOptions, ScrollLogicalPosition};

pub fn view(review: Review) -> impl IntoView {
    let (canvas, walk) = (Canvas::new(review.marked, true), Walk::new(review));
    let keys = window_event_listener(ev::keydown, move |event| shortcut(&event, walk, canvas));
    on_cleanup(move || keys.remove());
    highlight(walk, canvas);

    let count = move |class| review.marked.read().spans.iter().filter(|span| span.1 == class).count();
    let counts = Memo::new(move |_| ["change", "doubt", "unknown", "settled"].map(count));
    let key = move |(at, (class, name)): (usize, (&'static str, wording::Phrase))| {
        view! { <span hidden=move || counts.get()[at] == 0><span class=class>{t(name)}</span> " " {move || counts.get()[at]}</span> }
    };
    let keys = [
        ("change", wording::CHANGED),
        ("doubt", wording::DOUBTFUL),
        ("unknown", wording::UNKNOWN),
        ("settled", wording::SETTLED),
    ];
    let pane = Pane {
        id: "output",
        heading: wording::RESULT,
        class: "result",
        language: HAITIAN.to_owned().into(),
        is_busy: Signal::derive(move || review.job.is_working()),
        on_tap: Callback::new(move |tap: MouseEvent| {
            canvas.span_at(&tap).map_or_else(|| walk.close(), |index| walk.open(index))
        }),
    };
    let ignored = Memo::new(move |_| review.page.saved.draft.read().ignored.len());
    view! {
        {canvas.view(pane)}
        <p class="legend" data-testid="counts">{keys.into_iter().enumerate().map(key).collect_view()}</p>
        <div class="bar" hidden=move || counts.get() == [0; 4]>
            <button data-testid="previous" aria-keyshortcuts="Alt+ArrowUp" aria-label=t(wording::PREVIOUS) on:click=move |_| walk.step(false)>"‹"</button>
            <button data-testid="next" aria-keyshortcuts="Alt+ArrowDown" on:click=move |_| walk.step(true)>{t(wording::NEXT)} " ›"</button>
            <button data-testid="accept-all" aria-keyshortcuts="Alt+Shift+Enter" on:click=move |_| walk.accept_all()>{t(wording::ACCEPT_ALL)}</button>
        </div>
        {walk.card()}
        <p class="hint keyboard" hidden=move || counts.get() == [0; 4]>{t(wording::SHORTCUTS)}</p>
        <button class="quiet" data-testid="restore" hidden=move || ignored.get() == 0 on:click=move |_| review.page.saved.draft.write().ignored.clear()>
            {t(wording::CHECK_IGNORED)} " (" {ignored} ")"
        </button>
        {actions(Signal::derive(move || review.job.is_current() && !review.page.is_blank.get()), Callback::new(move |()| review.result()))}
    }
}

/// They work from the text box too, and leave its caret where it is.
fn shortcut(event: &KeyboardEvent, walk: Walk, canvas: Canvas) {
    let is_alt = event.alt_key() && !event.ctrl_key() && !event.meta_key();
    match (&*event.key(), canvas.span_at(event)) {
        _ if document().query_selector("dialog[open]").is_ok_and(|open| open.is_some()) => return,
        ("ArrowDown", _) if is_alt => walk.step(true),
        ("ArrowUp", _) if is_alt => walk.step(false),
        ("Enter", _) if is_alt && event.shift_key() => walk.accept_all(),
        ("Enter", _) if is_alt => walk.accept(),
        ("Enter" | " ", Some(index)) => walk.open(index),
        ("Escape", _) => walk.close(),
        _ => return,
    }
    event.prevent_default();
}

fn highlight(walk: Walk, canvas: Canvas) {
    Effect::new(move |last: Option<Option<Element>>| {
        let (last, mark) = (last.flatten(), walk.opened.get().and_then(|index| canvas.element_of(index)));
        last.iter().for_each(|last| _ = last.remove_attribute("aria-current"));
        if let Some(mark) = &mark {
            _ = mark.set_attribute("aria-current", "true");
            let options = ScrollIntoViewOptions::new();
            options.set_block(ScrollLogicalPosition::Nearest);
            mark.scroll_into_view_with_scroll_into_view_options(&options);
        } else if last.is_some() && walk.opened.read().is_none() && is_focus_lost() {
            canvas.node.get().iter().for_each(|node| _ = node.focus());
        }
        mark
    });
}

/// The card may have held it when it closed.
fn is_focus_lost() -> bool {
    document().active_element().is_none_or(|focused| focused.matches("body, .sheet *").unwrap_or(false))
}
