//! Keeps a worker's answer up to date with a changing request.

use super::wording;
use super::workers::{Builds, Workers};
use leptos::prelude::*;
use serde::{Serialize, de::DeserializeOwned};
use std::cell::Cell;
use std::rc::Rc;

/// One request runs at a time, and those that a newer one overtakes are never sent.
pub struct Job<Request: Send + Sync + 'static, Answer: Send + Sync + 'static> {
    wanted: Memo<Option<Request>>,
    /// The latest answer, with the request that it answers.
    pub answered: RwSignal<Option<(Request, Answer)>>,
    /// The same request is sent again until its answer is whole.
    is_whole: fn(&Answer) -> bool,
    progress: RwSignal<Option<f64>>,
    failure: RwSignal<Option<String>>,
    retry: Trigger,
}

impl<Request: Send + Sync, Answer: Send + Sync> Clone for Job<Request, Answer> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Request: Send + Sync, Answer: Send + Sync> Copy for Job<Request, Answer> {}

impl<Request, Answer> Job<Request, Answer>
where
    Request: Serialize + Clone + PartialEq + Send + Sync,
    Answer: DeserializeOwned + Send + Sync,
{
    /// `builds` are tried in turn. No worker starts while `wanted` gives `None`.
    pub fn start(
        engine: &'static str,
        builds: fn(&Request) -> Builds,
        wanted: impl Fn() -> Option<Request> + Send + Sync + 'static,
        is_whole: fn(&Answer) -> bool,
    ) -> Self {
        let job = Self {
            wanted: Memo::new(move |_| wanted()),
            answered: RwSignal::new(None),
            is_whole,
            progress: RwSignal::new(None),
            failure: RwSignal::new(None),
            retry: Trigger::new(),
        };
        // Empty while they are busy.
        let idle = Rc::new(Cell::new(Some(Workers::new(engine, job.progress))));
        Effect::new(move || {
            job.wanted.track();
            job.retry.track();
            let Some(mut workers) = idle.take() else { return };
            let idle = idle.clone();
            leptos::task::spawn_local(async move {
                job.failure.set(None);
                while let Some(request) = untrack(|| job.wanted.get().filter(|_| job.is_working())) {
                    match workers.ask(builds(&request), &request).await {
                        Ok(answer) => job.answered.set(Some((request, answer))),
                        Err(cause) => job.failure.set(Some(cause.as_string().unwrap_or_default())),
                    }
                }
                idle.set(Some(workers));
            });
        });
        job
    }

    pub fn is_current(&self) -> bool {
        self.answered
            .read()
            .as_ref()
            .is_some_and(|(request, answer)| self.wanted.read().as_ref() == Some(request) && (self.is_whole)(answer))
    }

    pub fn is_working(&self) -> bool {
        self.wanted.read().is_some() && !self.is_current() && self.failure.read().is_none()
    }

    /// Progress until the first answer and during any download, and any failure.
    pub fn status(self) -> impl IntoView {
        let failure = move |cause| {
            view! {
                <p class="failure" role="alert">
                    {wording::FAILED} " " <small lang="en">{cause}</small> " "
                    <button on:click=move |_| self.retry.notify()>{wording::RETRY}</button>
                </p>
            }
        };
        view! {
            <Show when=move || self.is_working() && (self.answered.read().is_none() || self.progress.read().is_some())>
                <p role="status"><progress aria-label=wording::LOADING value=move || self.progress.get() /> " " {wording::LOADING}</p>
            </Show>
            {move || self.failure.get().map(failure)}
        }
    }
}
