//! Starts an engine's workers, and passes a request on to the next build when one fails.

use js_sys::{Promise, Uint8Array};
use kreyon_web::{decode, encode};
use leptos::prelude::*;
use serde::{Serialize, de::DeserializeOwned};
use std::collections::HashMap;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{MessageEvent, Worker, WorkerOptions, WorkerType};

pub type Builds = &'static [&'static str];

/// The builds to try for a network. `?device=cpu` or `?device=webgpu` in the address overrides the choice.
pub fn neural_builds(gpu_is_faster: bool) -> Builds {
    match location().search().as_deref() {
        Ok("?device=webgpu") => &["webgpu forced", "cpu"],
        Ok("?device=cpu") => &["cpu"],
        _ if gpu_is_faster => &["webgpu", "cpu"],
        _ => &["cpu"],
    }
}

pub struct Workers {
    /// A class that the builds export.
    engine: &'static str,
    /// By build; `None` once it has failed.
    started: HashMap<&'static str, Option<Worker>>,
    /// The share of the model that has arrived.
    progress: RwSignal<Option<f64>>,
}

impl Workers {
    pub fn new(engine: &'static str, progress: RwSignal<Option<f64>>) -> Self {
        Self { engine, started: HashMap::new(), progress }
    }

    pub async fn ask<Answer: DeserializeOwned>(
        &mut self,
        builds: Builds,
        request: &impl Serialize,
    ) -> Result<Answer, JsValue> {
        let request = Uint8Array::from(&encode(request)?[..]);
        let mut failure = JsValue::NULL;
        for build in builds {
            let worker = match self.started.insert(build, None) {
                Some(Some(worker)) => worker,
                Some(None) => continue,
                None => self.spawn(build)?,
            };
            match self.exchange(&worker, &request).await {
                Ok(answer) => {
                    self.started.insert(build, Some(worker));
                    return Ok(decode(&answer)?);
                }
                Err(cause) => failure = cause,
            }
            worker.terminate();
        }
        // With nothing left to fall back on, the next request tries them all again.
        self.started.retain(|_, worker| worker.is_some());
        Err(failure)
    }

    fn spawn(&self, build: &str) -> Result<Worker, JsValue> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        options.set_name(&format!("{} {build}", self.engine));
        Worker::new_with_options("worker.js", &options)
    }

    async fn exchange(&self, worker: &Worker, request: &Uint8Array) -> Result<Vec<u8>, JsValue> {
        worker.post_message(request)?;
        loop {
            let reply = Promise::new(&mut |resolve, reject| {
                worker.set_onmessage(Some(&resolve));
                worker.set_onerror(Some(&reject));
            });
            let reply = JsFuture::from(reply).await?.unchecked_into::<MessageEvent>().data();
            self.progress.set(reply.as_f64());
            if reply.as_f64().is_none() {
                return Ok(reply.dyn_into::<Uint8Array>()?.to_vec());
            }
        }
    }
}
