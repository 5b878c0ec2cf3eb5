//! Walks through the marks, and shows the choices behind the one that is open.

use crate::review::{Mark, Review};
use crate::wording::{self, t};
use kreyon_shared::spelling::Reason;
use leptos::prelude::*;

#[derive(Clone, Copy)]
pub struct Walk {
    review: Review,
    /// Where the last mark visited starts, and whether its card is open.
    place: RwSignal<Option<(usize, bool)>>,
    /// The number of the open mark.
    pub opened: Memo<Option<usize>>,
}

impl Walk {
    pub fn new(review: Review) -> Self {
        let place = RwSignal::new(None);
        let opened = Memo::new(move |_| {
            let (start, _) = place.get().filter(|&(_, is_open)| is_open)?;
            review.marks.read().binary_search_by_key(&start, |mark| mark.span.start).ok()
        });
        let walk = Self { review, place, opened };
        Effect::watch(move || review.page.text.track(), move |(), _, _| walk.close(), false);
        walk
    }

    pub fn open(self, index: usize) {
        self.place.set(self.review.marks.read_untracked().get(index).map(|mark| (mark.span.start, true)));
    }

    pub fn close(self) {
        self.place.maybe_update(|place| place.as_mut().is_some_and(|(_, is_open)| std::mem::take(is_open)));
    }

    fn mark(self) -> Option<Mark> {
        self.review.marks.read().get(self.opened.get()?).cloned()
    }

    /// Goes round the end to the nearest mark that `is_wanted`.
    fn go(self, is_forward: bool, is_wanted: impl Fn(&Mark) -> bool) {
        let (marks, from) = (self.review.marks.read_untracked(), self.place.get_untracked().map(|(start, _)| start));
        let starts = marks.iter().filter(|mark| is_wanted(mark)).map(|mark| mark.span.start);
        let next = match is_forward {
            true => starts.min_by_key(|&start| (Some(start) <= from, start)),
            false => starts.max_by_key(|&start| (from.is_none_or(|from| start < from), start)),
        };
        self.place.set(next.map(|start| (start, true)));
    }

    pub fn step(self, is_forward: bool) {
        self.go(is_forward, |_| true);
    }

    /// Takes a doubt's proposal, keeps anything else as it is shown, and goes on. With no mark open, it opens one.
    pub fn accept(self) {
        if let Some(mark) = untrack(|| self.mark()) {
            let proposal = mark.spellings.first().filter(|_| !mark.is_settled && mark.reason.is_some());
            let chosen = proposal.unwrap_or(&mark.shown).clone();
            self.review.choose(vec![(mark, chosen)]);
        }
        self.go(true, |mark| !mark.is_settled);
    }

    /// Doubts and unknown words are left, since their proposals are more often wrong than right.
    pub fn accept_all(self) {
        let changes = self.review.marks.get_untracked().into_iter().filter(|mark| mark.is_change() && !mark.is_settled);
        self.review.choose(changes.map(|mark| (mark.clone(), mark.shown)).collect());
        self.go(true, |mark| !mark.is_settled);
    }

    fn allow(self, for_good: bool) {
        let Some(mark) = untrack(|| self.mark()) else { return };
        let typed = mark.typed.clone();
        self.go(true, |other| !other.is_settled && other.typed != typed);
        self.review.allow(typed.clone(), for_good);
        // A listed word still takes a sentence's capital.
        if mark.reason == Some(Reason::Capital) {
            self.review.choose(vec![(mark, typed)]);
        }
    }

    pub fn card(self) -> impl IntoView {
        // The last one stays while the card closes.
        let mark = Memo::new(move |last: Option<&Option<Mark>>| self.mark().or_else(|| last?.clone()));
        let choose = move |chosen: String| {
            self.review.choose(mark.get_untracked().map(|mark| (mark, chosen)).into_iter().collect())
        };
        let typed = move || mark.get().map(|mark| mark.typed).unwrap_or_default();
        let spellings = Memo::new(move |_| mark.get().map(|mark| mark.spellings).unwrap_or_default());
        let button = move |spelling: String| {
            let spelling = StoredValue::new(spelling);
            let is_shown = move || mark.get().is_some_and(|mark| mark.shown == spelling.get_value()).to_string();
            view! { <button class="word" lang="ht" aria-pressed=is_shown on:click=move |_| choose(spelling.get_value())>{spelling.get_value()}</button> }
        };
        let rule = move || {
            let (rule, example) = wording::rule(mark.get()?.reason);
            Some(view! { {t(rule)} " " <span class="example" lang="ht">{example}</span> })
        };
        let is_change = move || mark.get().is_some_and(|mark| mark.is_change());
        let accepts =
            move || mark.get().is_some_and(|mark| !mark.is_change() && !mark.is_settled && mark.reason.is_some());
        let place = move || Some(format!("{} / {}", self.opened.get()? + 1, self.review.marks.read().len()));
        view! {
            <div class="sheet" role="group" aria-label=t(wording::REVIEW) data-testid="choices" hidden=move || self.opened.read().is_none()>
                <div class="bar">
                    <small>{place}</small> <span class="gap" />
                    <button class="quiet" aria-label=t(wording::PREVIOUS) on:click=move |_| self.step(false)>"‹"</button>
                    <button class="quiet" aria-label=t(wording::NEXT) on:click=move |_| self.step(true)>"›"</button>
                    <button class="quiet" aria-label=t(wording::CLOSE) on:click=move |_| self.close()>"×"</button>
                </div>
                <div aria-live="polite" aria-atomic="true">
                    <p class="bar">
                        <span class="word typed" lang="ht" data-testid="typed">{typed}</span>
                        {move || (!spellings.read().is_empty()).then_some("→")}
                        {move || spellings.get().into_iter().map(button).collect_view()}
                    </p>
                    <p>{rule}</p>
                </div>
                <div class="bar">
                    <button class="primary" data-testid="accept" on:click=move |_| self.accept()>
                        {move || if accepts() { wording::ACCEPT } else { wording::KEEP }.get()}
                    </button>
                    <button data-testid="undo" aria-disabled=move || (!is_change() && !accepts()).to_string() on:click=move |_| choose(typed())>{t(wording::UNDO)}</button>
                    <button data-testid="ignore" on:click=move |_| self.allow(false)>{t(wording::IGNORE)}</button>
                    <button data-testid="learn" on:click=move |_| self.allow(true)>{t(wording::ADD_WORD)}</button>
                </div>
            </div>
        }
    }
}
