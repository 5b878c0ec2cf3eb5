//! Keeps a worker's answer up to date with a changing request.

use super::wording;
use js_sys::{Promise, Uint8Array};
use kreyon_web::{decode, encode};
use leptos::prelude::*;
use serde::{Serialize, de::DeserializeOwned};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{MessageEvent, Worker, WorkerOptions, WorkerType};

/// One request runs at a time, and those that a newer one overtakes are never sent.
pub struct Job<Request: Send + Sync + 'static, Answer: Send + Sync + 'static> {
    wanted: Memo<Option<Request>>,
    /// The latest answer, with the request that it answers.
    pub answered: RwSignal<Option<(Request, Answer)>>,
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
        builds: &'static [&'static str],
        wanted: impl Fn() -> Option<Request> + Send + Sync + 'static,
    ) -> Self {
        let job = Self {
            wanted: Memo::new(move |_| wanted()),
            answered: RwSignal::new(None),
            failure: RwSignal::new(None),
            retry: Trigger::new(),
        };
        let workers = Rc::new(Workers { builds, running: RefCell::new(None) });
        let busy = Rc::new(Cell::new(false));
        Effect::new(move || {
            job.wanted.track();
            job.retry.track();
            if busy.replace(true) {
                return;
            }
            let (workers, busy) = (workers.clone(), busy.clone());
            leptos::task::spawn_local(async move {
                job.failure.set(None);
                while let Some(request) = untrack(|| job.wanted.get().filter(|_| job.is_working())) {
                    match workers.ask(&request).await {
                        Ok(answer) => job.answered.set(Some((request, answer))),
                        Err(cause) => job.failure.set(Some(cause.as_string().unwrap_or_default())),
                    }
                }
                busy.set(false);
            });
        });
        job
    }

    pub fn is_current(&self) -> bool {
        self.answered.read().as_ref().is_some_and(|(request, _)| self.wanted.read().as_ref() == Some(request))
    }

    pub fn is_working(&self) -> bool {
        self.wanted.read().is_some() && !self.is_current() && self.failure.read().is_none()
    }

    /// Progress until the first answer, and any failure.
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
            <Show when=move || self.is_working() && self.answered.read().is_none()>
                <p role="status"><progress aria-label=wording::LOADING /> " " {wording::LOADING}</p>
            </Show>
            {move || self.failure.get().map(failure)}
        }
    }
}

struct Workers {
    builds: &'static [&'static str],
    /// With its place in `builds`.
    running: RefCell<Option<(usize, Worker)>>,
}

impl Workers {
    async fn ask<Answer: DeserializeOwned>(&self, request: &impl Serialize) -> Result<Answer, JsValue> {
        let request = Uint8Array::from(&encode(request)?[..]);
        let (mut build, mut worker) = match self.running.take() {
            Some(running) => running,
            None => (0, spawn(self.builds[0])?),
        };
        loop {
            match exchange(&worker, &request).await {
                Ok(answer) => {
                    self.running.replace(Some((build, worker)));
                    return Ok(decode(&answer)?);
                }
                Err(cause) => {
                    worker.terminate();
                    build += 1;
                    worker = spawn(self.builds.get(build).ok_or(cause)?)?;
                }
            }
        }
    }
}

fn spawn(build: &str) -> Result<Worker, JsValue> {
    let options = WorkerOptions::new();
    options.set_type(WorkerType::Module);
    options.set_name(build);
    Worker::new_with_options("worker.js", &options)
}

/// A worker answers with bytes, or with a string that says what went wrong.
async fn exchange(worker: &Worker, request: &Uint8Array) -> Result<Vec<u8>, JsValue> {
    let reply = Promise::new(&mut |resolve, reject| {
        worker.set_onmessage(Some(&resolve));
        worker.set_onerror(Some(&reject));
    });
    worker.post_message(request)?;
    let reply = JsFuture::from(reply).await?.unchecked_into::<MessageEvent>().data();
    Ok(reply.dyn_into::<Uint8Array>()?.to_vec())
}
