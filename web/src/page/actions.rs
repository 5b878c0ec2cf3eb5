//! The buttons that copy, share and download a result.

use crate::browser::save_file;
use crate::wording::{self, t};
use leptos::prelude::*;
use std::time::Duration;
use wasm_bindgen_futures::JsFuture;
use web_sys::ShareData;

/// Each keystroke disables the buttons for a moment. They dim only after this long, or they would blink.
const STEADY: Duration = Duration::from_millis(300);

pub fn actions(is_ready: Signal<bool>, result: Callback<(), Option<String>>) -> impl IntoView {
    let text = move || untrack(|| result.run(())).unwrap_or_default();
    let outcome = RwSignal::new(None::<(String, wording::Phrase)>);
    let is_disabled = Memo::new(move |_| !is_ready.get());
    let is_steady = RwSignal::new(false);
    Effect::new(move || match is_disabled.get() {
        true => {
            let timer = set_timeout_with_handle(move || _ = is_steady.try_set(false), STEADY);
            on_cleanup(move || timer.iter().for_each(TimeoutHandle::clear));
        }
        false if !is_steady.get_untracked() => is_steady.set(true),
        false => {}
    });
    // What is said of one result is not said of the next.
    let said = move || {
        outcome
            .get()
            .filter(|(copied, _)| result.run(()).as_ref() == Some(copied))
            .map(|(_, phrase)| wording::Phrase::get(phrase))
    };
    let copy = move |_| {
        let text = text();
        // Browsers have no clipboard on a page served over plain HTTP.
        let written = window().is_secure_context().then(|| window().navigator().clipboard().write_text(&text));
        leptos::task::spawn_local(async move {
            let worked = match written {
                Some(promise) => JsFuture::from(promise).await.is_ok(),
                None => false,
            };
            outcome.try_set(Some((text, if worked { wording::COPIED } else { wording::NOT_COPIED })));
        });
    };
    let share = move |_| {
        let data = ShareData::new();
        data.set_text(&text());
        // It is refused when the user closes the list of apps.
        let shared = JsFuture::from(window().navigator().share_with_data(&data));
        leptos::task::spawn_local(async { _ = shared.await });
    };
    let can_share = js_sys::Reflect::has(&window().navigator(), &"share".into()).unwrap_or(false);
    view! {
        <div class="bar" class:steady=is_steady>
            <button class="primary" data-testid="copy" disabled=is_disabled on:click=copy>{t(wording::COPY)}</button>
            <button data-testid="share" hidden=!can_share disabled=is_disabled on:click=share>{t(wording::SHARE)}</button>
            <button data-testid="download" disabled=is_disabled on:click=move |_| save_file("kreyon.txt", text().as_bytes())>{t(wording::DOWNLOAD)}</button>
            <span role="status">{said}</span>
        </div>
    }
}
