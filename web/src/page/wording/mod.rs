//! The language that the page speaks.

mod phrases;

pub use phrases::*;

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    #[default]
    Haitian,
    English,
    French,
}

/// Each with its tag and its own name.
pub const LANGUAGES: [(Language, &str, &str); 3] =
    [(Language::Haitian, "ht", "Kreyòl"), (Language::English, "en", "English"), (Language::French, "fr", "Français")];

static SPOKEN: LazyLock<ArcRwSignal<Language>> = LazyLock::new(ArcRwSignal::default);

/// Indexed by [`Language`].
#[derive(Clone, Copy, PartialEq)]
pub struct Phrase([&'static str; 3]);

impl Phrase {
    pub fn get(self) -> &'static str {
        self.0[SPOKEN.get() as usize]
    }
}

/// For a view, which then follows the language.
pub fn t(phrase: Phrase) -> impl Fn() -> &'static str + Copy + Send + Sync {
    move || phrase.get()
}

pub fn speak(language: Language) {
    SPOKEN.maybe_update(|spoken| std::mem::replace(spoken, language) != language);
    document()
        .document_element()
        .iter()
        .for_each(|root| _ = root.set_attribute("lang", LANGUAGES[language as usize].1));
}

/// What HTML calls a language.
pub fn language_tag(code: &str) -> &str {
    match code {
        "hat" => "ht",
        "eng" => "en",
        "fra" => "fr",
        _ => code,
    }
}

pub fn size(bytes: u32) -> String {
    let tenths = bytes.div_ceil(100_000);
    match SPOKEN.get() {
        Language::French => format!("{},{}\u{a0}Mo", tenths / 10, tenths % 10),
        _ => format!("{}.{}\u{a0}MB", tenths / 10, tenths % 10),
    }
}

pub fn engine(on_gpu: bool) -> &'static str {
    if on_gpu { "WebGPU" } else { "wasm SIMD" }
}
