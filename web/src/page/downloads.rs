//! What is on the device and what it costs to get the rest. `public/app/offline.js` does the work.

use crate::browser::{self, cause};
use crate::job::failure;
use crate::wording::{self, Phrase, t};
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::Deserialize;
use std::collections::HashMap;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./offline.js")]
extern "C" {
    fn watch(watcher: &JsValue);
    pub fn address(name: &str) -> String;
    #[wasm_bindgen(catch)]
    pub async fn read(name: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = fetchPack, catch)]
    async fn fetch_pack(pack: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = removePack)]
    async fn remove_pack(pack: &str);
    #[wasm_bindgen(js_name = stopDownloads)]
    fn stop_downloads();
    #[wasm_bindgen(catch)]
    async fn update() -> Result<(), JsValue>;
}

/// Files that are downloaded together, as `scripts/release.py` lists them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Pack {
    Spelling,
    Runtime,
    Scoring,
    Translation,
    Documents,
    Gpu,
}

impl Pack {
    fn name(self) -> &'static str {
        ["spelling", "runtime", "scoring", "translation", "documents", "gpu"][self as usize]
    }

    pub async fn fetch(self) -> Result<(), JsValue> {
        fetch_pack(self.name()).await
    }
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
struct State {
    bytes: u32,
    missing: u32,
    is_held: bool,
    is_arriving: bool,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Status {
    packs: HashMap<String, State>,
    update: Option<State>,
    cannot_keep: bool,
}

#[derive(Clone, Copy)]
pub struct Downloads {
    status: RwSignal<Status>,
    /// Yes once the user has seen a pack's size and asked for it. No once they stopped or removed it, until its button.
    consent: RwSignal<HashMap<Pack, bool>>,
}

impl Downloads {
    pub fn watch() -> Self {
        let status = RwSignal::new(Status::default());
        let take = move |reported: JsValue| {
            let json = js_sys::JSON::stringify(&reported).map(String::from).unwrap_or_default();
            status.set(serde_json::from_str(&json).expect("offline.js is of this release"));
        };
        watch(&Closure::<dyn Fn(JsValue)>::new(take).into_js_value());
        Self { status, consent: RwSignal::new([(Pack::Spelling, true)].into()) }
    }

    fn state(self, pack: Pack) -> Option<State> {
        self.status.read().packs.get(pack.name()).copied()
    }

    pub fn agree(self, pack: Pack) {
        if !self.consent.read_untracked().contains_key(&pack) {
            self.consent.write().insert(pack, true);
        }
    }

    fn decline(self, pack: Pack) {
        self.consent.write().insert(pack, false);
    }

    fn stop(self) {
        let is_arriving = |pack: &Pack| self.state(*pack).is_some_and(|state| state.is_arriving);
        [Pack::Scoring, Pack::Translation, Pack::Documents, Pack::Gpu]
            .into_iter()
            .filter(is_arriving)
            .for_each(|pack| self.decline(pack));
        stop_downloads();
    }

    /// Whether using it spends no data that the user has not agreed to.
    pub fn may_use(self, pack: Pack) -> bool {
        self.consent.read().get(&pack) == Some(&true) || self.state(pack).is_some_and(|state| state.missing == 0)
    }

    pub fn cannot_keep(self) -> bool {
        self.status.read().cannot_keep
    }

    pub fn size_left(self, pack: Pack) -> Option<String> {
        self.state(pack).filter(|state| state.missing > 0).map(|state| wording::size(state.missing))
    }

    /// The share that has arrived, while it downloads.
    pub fn progress(self, pack: Pack) -> impl IntoView {
        progress(self, Memo::new(move |_| self.state(pack)))
    }

    /// While it is not on the device: why to get it, its size, and a button.
    pub fn offer(self, pack: Pack, reason: Phrase) -> impl IntoView {
        let state = Memo::new(move |_| self.state(pack));
        let is_offered = move || state.get().is_some_and(|state| state.missing > 0 && !state.is_arriving);
        let (fetch, failed) = self.fetcher(pack);
        view! {
            <Show when=is_offered><p class="notice" data-testid="offer">{t(reason)} {fetch_button(state, fetch)}</p>{failed}</Show>
        }
    }

    fn fetcher(self, pack: Pack) -> (Callback<()>, impl Fn() -> Option<AnyView> + Copy + Send + Sync) {
        let failed = RwSignal::new(None);
        let fetch = Callback::new(move |()| {
            failed.set(None);
            self.consent.write().insert(pack, true);
            spawn_local(async move {
                let thrown =
                    pack.fetch().await.err().filter(|_| self.consent.read_untracked().get(&pack) == Some(&true));
                failed.try_set(thrown.map(cause));
            });
        });
        (fetch, move || failed.get().map(|cause| failure(wording::FAILED, cause, None)))
    }

    pub fn list(self) -> impl IntoView {
        let has_gpu = RwSignal::new(false);
        spawn_local(async move { _ = has_gpu.try_set(browser::has_gpu(false).await) });
        let row = move |(pack, name): (Pack, Phrase)| {
            let state = Memo::new(move |_| self.state(pack));
            let is = move |test: fn(State) -> bool| state.get().is_some_and(test);
            let (fetch, failed) = self.fetcher(pack);
            let remove = move |_| {
                self.decline(pack);
                spawn_local(remove_pack(pack.name()));
            };
            let size = move || state.get().map(|state| wording::size(state.bytes));
            view! {
                <li tabindex="-1" on:click=move |_| browser::focus(&format!("li[data-testid={}]", pack.name())) data-testid=pack.name() hidden=move || pack == Pack::Gpu && !has_gpu.get() && !is(|state| state.is_held)>
                    <span>{t(name)}</span>
                    <Show when=move || is(|state| state.is_held)>
                        <small>"✓ " {t(wording::ON_DEVICE)} " · " {size}</small>
                        {(pack != Pack::Spelling).then(|| view! { <button on:click=remove>{t(wording::REMOVE)}</button> })}
                    </Show>
                    <Show when=move || is(|state| state.missing > 0 && !state.is_arriving)>{fetch_button(state, fetch)}</Show>
                    {progress(self, state)} {failed}
                </li>
            }
        };
        let packs = [
            (Pack::Spelling, wording::SPELL),
            (Pack::Scoring, wording::SCORE),
            (Pack::Translation, wording::TRANSLATION),
            (Pack::Documents, wording::FILES),
            (Pack::Gpu, wording::GPU),
        ];
        view! { <ul class="rows">{packs.map(row)}</ul> }
    }

    pub fn update_offer(self) -> impl IntoView {
        let (state, failed) = (Memo::new(move |_| self.status.read().update), RwSignal::new(None));
        let is_ready = RwSignal::new(false);
        let fetch = Callback::new(move |()| {
            spawn_local(async move { failed.set(update().await.map(|()| is_ready.set(true)).err().map(cause)) })
        });
        // A file or a model that is open would not survive a reload, so the user picks the moment.
        let button = move || match is_ready.get() {
            true => {
                view! { <button class="primary" on:click=|_| _ = location().reload()>{t(wording::RESTART)}</button> }
                    .into_any()
            }
            false => fetch_button(state, fetch).into_any(),
        };
        view! {
            <Show when=move || state.get().is_some_and(|state| !state.is_arriving)>
                <p class="notice" role="status" data-testid="update">{t(wording::NEW_VERSION)} {button}</p>
                {move || failed.get().map(|cause| failure(wording::FAILED, cause, None))}
            </Show>
            {progress(self, state)}
        }
    }
}

fn fetch_button(state: Memo<Option<State>>, fetch: Callback<()>) -> impl IntoView {
    let size = move || state.get().map(|state| wording::size(state.missing));
    view! { <button on:click=move |_| fetch.run(())>{t(wording::DOWNLOAD)} " · " {size}</button> }
}

fn progress(downloads: Downloads, state: Memo<Option<State>>) -> impl IntoView {
    let share = move || state.get().map(|state| 1.0 - f64::from(state.missing) / f64::from(state.bytes));
    view! {
        <Show when=move || state.get().is_some_and(|state| state.is_arriving)>
            <p class="progress">
                <span role="status">{t(wording::DOWNLOADING)}</span>
                <progress aria-label=t(wording::DOWNLOADING) value=share />
                <small>{move || state.get().map(|state| wording::size(state.missing))}</small>
                <button on:click=move |_| downloads.stop()>{t(wording::STOP)}</button>
            </p>
        </Show>
    }
}
