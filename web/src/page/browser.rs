//! The functions of `public/app/browser.js`, and the browser's ways of giving a file.

use js_sys::Uint8Array;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, File, HtmlElement, HtmlInputElement, MouseEvent};

#[wasm_bindgen(raw_module = "./browser.js")]
extern "C" {
    #[wasm_bindgen(js_name = hasGpu, catch)]
    async fn ask_for_gpu(accepts_software: bool) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = tappedWord)]
    pub fn tapped_word(tap: &MouseEvent) -> String;
    #[wasm_bindgen(js_name = readText)]
    pub async fn read_text(file: &Blob) -> JsValue;
    #[wasm_bindgen(js_name = saveFile)]
    pub fn save_file(name: &str, bytes: &[u8]);
}

pub async fn has_gpu(accepts_software: bool) -> bool {
    ask_for_gpu(accepts_software).await.is_ok_and(|found| found.is_truthy())
}

pub async fn read_bytes(file: &Blob) -> Result<Vec<u8>, JsValue> {
    Ok(Uint8Array::new(&JsFuture::from(file.array_buffer()).await?).to_vec())
}

pub fn focus(selector: &str) {
    document()
        .query_selector(selector)
        .into_iter()
        .flatten()
        .for_each(|found| _ = found.unchecked_into::<HtmlElement>().focus());
}

/// A rejection as people can read it.
pub fn cause(thrown: JsValue) -> String {
    thrown.as_string().or_else(|| Some(thrown.dyn_into::<js_sys::Error>().ok()?.message().into())).unwrap_or_default()
}

/// A button that opens the browser's file picker.
pub fn file_button(id: &'static str, accept: &'static str, label: AnyView, take: Callback<File>) -> impl IntoView {
    let chosen = move |event| {
        let input: HtmlInputElement = event_target(&event);
        let file = input.files().and_then(|files| files.get(0));
        // So that the same file can be chosen again.
        input.set_value("");
        file.into_iter().for_each(|file| take.run(file));
    };
    view! { <label class="button">{label}<input class="unseen" type="file" data-testid=id accept=accept on:change=chosen /></label> }
}
