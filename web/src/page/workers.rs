//! Starts an engine's workers, and passes a request on to the next build when one fails.

use crate::browser::has_gpu;
use crate::downloads::{self, Pack};
use futures_util::future::try_join;
use js_sys::{Array, Promise, Uint8Array};
use kreyon_web::{decode, encode};
use leptos::prelude::*;
use serde::{Serialize, de::DeserializeOwned};
use std::collections::HashMap;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, MessageEvent, Worker, WorkerOptions, WorkerType};

/// A class that its builds export.
#[derive(Clone, Copy)]
pub struct Engine {
    class: &'static str,
    pub pack: Pack,
    model: Option<&'static str>,
}

pub const SPELLING: Engine = Engine { class: "Spelling", pack: Pack::Spelling, model: Some("hat-spelling.kreyon") };
pub const SCORING: Engine = Engine { class: "Scoring", pack: Pack::Scoring, model: Some("hat-language.kreyon") };
pub const TRANSLATION: Engine =
    Engine { class: "Translation", pack: Pack::Translation, model: Some("hat-translation.kreyon") };
pub const LEXICON: Engine = Engine { class: "Lexicon", pack: Pack::Spelling, model: Some("lexicon.tsv") };
pub const DOCUMENTS: Engine = Engine { class: "Documents", pack: Pack::Documents, model: None };

impl Engine {
    /// Whether a model from `kreyon export` can take the place of its own.
    pub fn is_replaceable(self) -> bool {
        self.model.is_some_and(|name| name.ends_with(".kreyon"))
    }
}

pub type Builds = &'static [&'static str];

/// What `?device=cpu` or `?device=webgpu` in the address asks for.
pub fn forced_builds() -> Option<Builds> {
    match location().search().as_deref() {
        Ok("?device=webgpu") => Some(&["webgpu", "cpu"]),
        Ok("?device=cpu") => Some(&["cpu"]),
        _ => None,
    }
}

/// The builds to try for a network.
pub fn neural_builds(prefers_gpu: bool) -> Builds {
    forced_builds().unwrap_or(if prefers_gpu { &["webgpu", "cpu"] } else { &["cpu"] })
}

pub struct Workers {
    engine: Engine,
    /// The user's own, in place of the shipped one.
    pub model: Option<Blob>,
    /// By build; `None` once it has failed.
    started: HashMap<&'static str, Option<Running>>,
}

/// Dropping it ends its work, which is how a job is cancelled.
struct Running(Worker);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.terminate();
    }
}

impl Workers {
    pub fn new(engine: Engine, model: Option<Blob>) -> Self {
        Self { engine, model, started: HashMap::new() }
    }

    pub async fn ask<Answer: DeserializeOwned>(
        &mut self,
        builds: Builds,
        request: &impl Serialize,
    ) -> Result<Answer, JsValue> {
        Ok(decode(&self.exchange(builds, Uint8Array::from(&encode(request)?[..])).await?)?)
    }

    async fn exchange(&mut self, builds: Builds, request: Uint8Array) -> Result<Vec<u8>, JsValue> {
        let mut failure = JsValue::NULL;
        for build in builds {
            let worker = match self.started.insert(build, None) {
                Some(Some(worker)) => Ok(worker),
                Some(None) => continue,
                None => self.spawn(build).await,
            };
            let attempt = async {
                let worker = worker?;
                worker.0.post_message(&request)?;
                let reply = Promise::new(&mut |resolve, reject| {
                    worker.0.set_onmessage(Some(&resolve));
                    worker.0.set_onerror(Some(&reject));
                });
                let reply = JsFuture::from(reply).await?.unchecked_into::<MessageEvent>().data();
                Ok((worker, reply.dyn_into::<Uint8Array>()?))
            };
            match attempt.await {
                Ok((worker, answer)) => {
                    self.started.insert(build, Some(worker));
                    return Ok(answer.to_vec());
                }
                Err(cause) => failure = cause,
            }
        }
        // With nothing left to fall back on, the next request tries them all again.
        self.started.retain(|_, worker| worker.is_some());
        Err(failure)
    }

    async fn spawn(&self, build: &str) -> Result<Running, JsValue> {
        if build == "webgpu" {
            has_gpu(forced_builds().is_some()).await.then_some(()).ok_or("no GPU")?;
            Pack::Gpu.fetch().await?;
        }
        let needs_only_code = self.model.is_some() && self.engine.pack != Pack::Spelling;
        if needs_only_code { Pack::Runtime } else { self.engine.pack }.fetch().await?;
        let model = async {
            match (&self.model, self.engine.model) {
                (Some(own), _) => Ok(own.into()),
                (None, Some(name)) => downloads::read(name).await,
                (None, None) => Ok(JsValue::UNDEFINED),
            }
        };
        let (model, code) = try_join(model, downloads::read(&format!("{build}.wasm"))).await?;
        let script = downloads::address(&format!("{build}.js"));
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        options.set_name(&format!("{} {build}", self.engine.class));
        let worker = Running(Worker::new_with_options(&downloads::address("worker.js"), &options)?);
        worker.0.post_message(&Array::of4(&self.engine.class.into(), &script.into(), &code, &model))?;
        Ok(worker)
    }
}
