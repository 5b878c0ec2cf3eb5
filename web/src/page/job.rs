//! Keeps a worker's answer up to date with a changing request.

use crate::Page;
use crate::browser::cause;
use crate::downloads::{Downloads, Pack};
use crate::wording::{self, Phrase, t};
use crate::workers::{Builds, Engine, Workers};
use leptos::prelude::*;
use serde::{Serialize, de::DeserializeOwned};
use std::cell::Cell;
use std::rc::Rc;
use web_sys::Blob;

/// One request runs at a time, and those that a newer one overtakes are never sent.
pub struct Job<Request: Send + Sync + 'static, Answer: Send + Sync + 'static> {
    wanted: Memo<Option<Request>>,
    /// The latest answer of the present model, with the request that it answers.
    pub answered: RwSignal<Option<(Request, Answer)>>,
    is_current: Memo<bool>,
    failure: RwSignal<Option<String>>,
    retry: Trigger,
    downloads: Downloads,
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
    /// `builds` are tried in turn. No worker starts while `wanted` gives `None`, or its download is not agreed to.
    pub fn start(
        page: Page,
        engine: Engine,
        builds: impl Fn() -> Builds + Copy + 'static,
        wanted: impl Fn() -> Option<Request> + Send + Sync + 'static,
    ) -> Self {
        let model: Memo<Option<Blob>> = Memo::new(move |_| page.models.file_for(engine));
        let may_start = Memo::new(move |_| model.read().is_some() || page.downloads.may_use(engine.pack));
        let wanted = Memo::new(move |_| may_start.get().then(&wanted).flatten());
        let answered = RwSignal::new(None::<(Request, Answer)>);
        let is_current = Memo::new(move |_| {
            answered.read().as_ref().is_some_and(|(request, _)| wanted.read().as_ref() == Some(request))
        });
        let (failure, retry) = (RwSignal::new(None), Trigger::new());
        let job = Self { wanted, answered, is_current, failure, retry, downloads: page.downloads };

        // Empty while they are busy.
        let idle = Rc::new(Cell::new(Some(Workers::new(engine, None))));
        Effect::new(move |last: Option<Option<Blob>>| {
            wanted.track();
            retry.track();
            if last.flatten() != model.get() {
                answered.set(None);
            }
            if let Some(mut workers) = idle.take() {
                let idle = idle.clone();
                leptos::task::spawn_local(async move {
                    failure.set(None);
                    while let Some(request) = untrack(|| job.is_working().then(|| wanted.get()).flatten()) {
                        if workers.model != model.get_untracked() {
                            workers = Workers::new(engine, model.get_untracked());
                        }
                        match workers.ask(untrack(builds), &request).await {
                            _ if workers.model != model.get_untracked() => {}
                            Ok(answer) => answered.set(Some((request, answer))),
                            Err(thrown) => failure.set(Some(cause(thrown))),
                        }
                    }
                    idle.set(Some(workers));
                });
            }
            model.get()
        });
        job
    }

    pub fn is_current(&self) -> bool {
        self.is_current.get()
    }

    pub fn is_working(&self) -> bool {
        self.wanted.read().is_some() && !self.is_current() && !self.has_failed()
    }

    pub fn has_failed(&self) -> bool {
        self.failure.read().is_some()
    }

    /// The progress of `pack`, and any failure.
    pub fn status(self, pack: Pack) -> impl IntoView {
        let retry = Callback::new(move |()| self.retry.notify());
        let failed = move || {
            self.failure
                .get()
                .filter(|_| self.wanted.read().is_some())
                .map(|cause| failure(wording::FAILED, cause, Some(retry)))
        };
        (self.downloads.progress(pack), failed)
    }
}

/// `cause` is in English.
pub fn failure(message: Phrase, cause: String, retry: Option<Callback<()>>) -> AnyView {
    let button = |retry: Callback<()>| view! { <button on:click=move |_| retry.run(())>{t(wording::RETRY)}</button> };
    view! {
        <p class="notice failure" role="alert"><span>{t(message)} " " <small lang="en">{cause}</small></span>{retry.map(button)}</p>
    }
    .into_any()
}
