//! The normalizer's correction, with the user's own choices over it.

use crate::job::Job;
use crate::marked::Marked;
use crate::{HAITIAN, Page, View, workers};
use kreyon_shared::spelling::{Correction, Edit, Reason};
use kreyon_shared::text::Span;
use kreyon_web::Spell;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

/// How the user wants the typed word at one place written.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    start: usize,
    typed: String,
    chosen: String,
}

/// A change, a doubt or an unknown word.
#[derive(Clone, PartialEq)]
pub struct Mark {
    pub span: Span,
    pub typed: String,
    /// The likeliest first.
    pub spellings: Vec<String>,
    /// `None` for an unknown word.
    pub reason: Option<Reason>,
    pub shown: String,
    pub is_settled: bool,
}

#[derive(Clone, Copy)]
pub struct Review {
    pub page: Page,
    pub job: Job<Spell, Vec<Correction>>,
    /// Those of the text that was last answered.
    pub marks: Memo<Vec<Mark>>,
    /// That text, corrected. It has a span for each mark.
    pub marked: Memo<Marked>,
}

impl Choice {
    fn span(&self) -> Span {
        self.start..self.start + self.typed.len()
    }

    /// It sleeps while letters are typed against its word.
    fn holds_in(&self, text: &str) -> bool {
        text.get(self.span()) == Some(&self.typed)
            && !text[..self.start].ends_with(char::is_alphanumeric)
            && !text[self.span().end..].starts_with(char::is_alphanumeric)
    }
}

/// The choices that lie before or after all that differs between two texts, at their places in the new one.
pub fn moved(choices: &[Choice], old: &str, new: &str) -> Vec<Choice> {
    if choices.is_empty() {
        return Vec::new();
    }
    let front = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
    let back = old.bytes().rev().zip(new.bytes().rev()).take_while(|(a, b)| a == b).count();
    let place = |choice: &Choice| {
        let stays = (choice.span().end <= front).then(|| choice.clone());
        let shifts = (choice.start + back >= old.len())
            .then(|| Choice { start: choice.start + new.len() - old.len(), ..choice.clone() });
        // Typing a word beside its like can be read both ways.
        [stays, shifts].into_iter().flatten().min_by_key(|choice| !choice.holds_in(new))
    };
    choices.iter().filter_map(place).collect()
}

fn marks(text: &str, correction: &Correction, choices: Vec<Choice>) -> Vec<Mark> {
    let mark = |span: &Span, spellings: Vec<String>, reason, shown: Option<&String>| {
        let typed = text[span.clone()].to_owned();
        Mark { span: span.clone(), shown: shown.unwrap_or(&typed).clone(), typed, spellings, reason, is_settled: false }
    };
    let of_edit = |edit: &Edit, is_applied: bool| {
        let spellings = [&edit.replacement].into_iter().chain(&edit.alternatives).cloned().collect();
        mark(&edit.span, spellings, Some(edit.reason), is_applied.then_some(&edit.replacement))
    };
    let mut marks: Vec<Mark> = (correction.edits.iter().map(|edit| of_edit(edit, true)))
        .chain(correction.suggestions.iter().map(|edit| of_edit(edit, false)))
        .chain(correction.unknown.iter().map(|word| mark(&word.span, word.alternatives.clone(), None, None)))
        .collect();
    marks.sort_by_key(|mark| mark.span.start);

    for choice in choices.into_iter().filter(|choice| choice.holds_in(text)) {
        let span = choice.span();
        let met = marks.partition_point(|mark| mark.span.end <= span.start)
            ..marks.partition_point(|mark| mark.span.start < span.end);
        // A choice outlasts the proposal that it answered.
        let proposal = marks[met.clone()].iter().find(|mark| mark.span == span).cloned();
        let reason = Reason::evident(&choice.typed, &choice.chosen).or(Some(Reason::Typo));
        let is_change = choice.chosen != choice.typed;
        let kept = proposal.or_else(|| {
            (is_change || !met.is_empty())
                .then(|| mark(&span, is_change.then(|| choice.chosen.clone()).into_iter().collect(), reason, None))
        });
        marks.splice(met, kept.map(|mark| Mark { shown: choice.chosen, is_settled: true, ..mark }));
    }
    marks
}

impl Mark {
    pub fn is_change(&self) -> bool {
        self.shown != self.typed
    }

    fn class(&self) -> &'static str {
        match self.reason {
            _ if self.is_settled => "settled",
            _ if self.is_change() => "change",
            Some(_) => "doubt",
            None => "unknown",
        }
    }
}

impl Review {
    /// It runs while the text box is in Haitian.
    pub fn start(page: Page, language: Memo<String>) -> Self {
        let ignored = Memo::new(move |_| page.saved.draft.read().ignored.clone());
        let preferences = Memo::new(move |_| {
            // Style would only lead a translation or a score astray.
            let mut preferences = page.saved.preferences(page.shown.get() == View::Spell);
            preferences.allow(ignored.read().iter().map(String::as_str));
            preferences
        });
        let wanted = move || (*language.read() == HAITIAN).then(|| Spell::Draft(page.text.get(), preferences.get()));
        let job: Job<Spell, Vec<Correction>> = Job::start(page, workers::SPELLING, || &["spelling"], wanted);

        let (chosen, draft) = (
            Memo::new(move |_| {
                page.saved.draft.read().choices.iter().map(|choice| choice.chosen.clone()).collect::<Vec<_>>()
            }),
            page.saved.draft,
        );
        let marks = Memo::new(move |_| {
            // The choices move at each keystroke, but only a new one, or a new answer, changes a mark.
            _ = chosen.read();
            let (answered, draft) = (job.answered.read(), draft.read_untracked());
            let Some((Spell::Draft(text, _), corrections)) = &*answered else { return Vec::new() };
            marks(text, &corrections[0], moved(&draft.choices, &draft.text, text))
        });
        let marked = Memo::new(move |_| {
            let (answered, mut marked, mut done) = (job.answered.read(), Marked::default(), 0);
            let Some((Spell::Draft(text, _), _)) = &*answered else { return marked };
            for mark in marks.read().iter() {
                marked.push(&text[std::mem::replace(&mut done, mark.span.end)..mark.span.start], None);
                marked.push(&mark.shown, Some(mark.class()));
            }
            marked.push(&text[done..], None);
            marked
        });
        Self { page, job, marks, marked }
    }

    /// `None` until the present text is corrected.
    pub fn result(&self) -> Option<String> {
        self.job.is_current().then(|| self.marked.read().text.clone())
    }

    /// Takes ascending marks, each with its spelling.
    pub fn choose(&self, made: Vec<(Mark, String)>) {
        let answered = self.job.answered.read_untracked();
        let Some((Spell::Draft(text, _), _)) = &*answered else { return };
        let choice = |(mark, chosen): (Mark, String)| Choice { start: mark.span.start, typed: mark.typed, chosen };
        let mut draft = self.page.saved.draft.write();
        let made = moved(&made.into_iter().map(choice).collect::<Vec<_>>(), text, &draft.text);
        draft.choices.retain(|old| made.binary_search_by_key(&old.start, |new| new.start).is_err());
        draft.choices.extend(made);
        draft.choices.sort_by_key(|choice| choice.start);
    }

    /// Leaves a word as typed wherever it stands: in this text, or `for_good`.
    pub fn allow(&self, typed: String, for_good: bool) {
        let mut draft = self.page.saved.draft.write();
        draft.choices.retain(|choice| choice.typed != typed);
        match for_good {
            true => self.page.saved.dictionary.write().insert(typed),
            false => draft.ignored.insert(typed),
        };
    }
}
