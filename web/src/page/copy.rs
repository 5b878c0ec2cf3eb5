//! The button that copies a result.

use super::wording;
use leptos::prelude::*;
use wasm_bindgen_futures::JsFuture;

/// It is disabled while `result` is `None`.
#[component]
pub fn CopyButton(result: Signal<Option<String>>) -> impl IntoView {
    // The text that the last attempt was for, and whether it worked.
    let attempt = RwSignal::new(None);
    let copy = move |_| {
        let result = result.get();
        // Browsers have no clipboard on a page served over plain HTTP.
        let written = window()
            .is_secure_context()
            .then(|| window().navigator().clipboard().write_text(result.as_deref().unwrap_or_default()));
        leptos::task::spawn_local(async move {
            let worked = match written {
                Some(promise) => JsFuture::from(promise).await.is_ok(),
                None => false,
            };
            attempt.try_set(Some((result, worked)));
        });
    };
    let outcome = move || {
        attempt
            .get()
            .filter(|(text, _)| *text == result.get())
            .map(|(_, worked)| if worked { wording::COPIED } else { wording::NOT_COPIED })
    };
    view! {
        <button class="primary" data-testid="copy" disabled=move || result.read().is_none() on:click=copy>{wording::COPY}</button>
        <span role="status">{outcome}</span>
    }
}
