//! Models that the user opens in place of the shipped ones. They last until the page is closed.

use crate::HAITIAN;
use crate::browser::{cause, read_bytes};
use crate::downloads::Pack;
use crate::job::failure;
use crate::wording::{self, t};
use crate::workers::{self, Engine, Workers};
use kreyon_shared::container::{Kind, MAX_BYTES};
use kreyon_shared::spelling::{Correction, Preferences};
use kreyon_web::{Batch, Scores, Spell, Translated};
use leptos::prelude::*;
use wasm_bindgen::JsValue;
use web_sys::{Blob, File};

const SHIPPED_DIRECTIONS: [[&str; 2]; 4] = [[HAITIAN, "eng"], ["eng", HAITIAN], [HAITIAN, "fra"], ["fra", HAITIAN]];

#[derive(Clone)]
pub struct Own {
    /// The pack whose model it replaces.
    pack: Pack,
    name: String,
    file: Blob,
    /// A translator's directions, or a language model's language twice.
    directions: Vec<[String; 2]>,
}

#[derive(Clone, Copy)]
pub struct Models {
    opened: RwSignal<Vec<Own>>,
    refusal: RwSignal<Option<String>>,
}

impl Models {
    pub fn new() -> Self {
        Self { opened: RwSignal::new(Vec::new()), refusal: RwSignal::new(None) }
    }

    pub fn own(self, pack: Pack) -> Option<Own> {
        self.opened.read().iter().find(|own| own.pack == pack).cloned()
    }

    pub fn file_for(self, engine: Engine) -> Option<Blob> {
        self.own(engine.pack).filter(|_| engine.is_replaceable()).map(|own| own.file)
    }

    pub fn scoring_language(self) -> String {
        self.own(Pack::Scoring).map_or_else(|| HAITIAN.to_owned(), |own| own.directions[0][0].clone())
    }

    /// Never empty.
    pub fn directions(self) -> Vec<[String; 2]> {
        let shipped = || SHIPPED_DIRECTIONS.map(|way| way.map(str::to_owned)).into();
        self.own(Pack::Translation).map_or_else(shipped, |own| own.directions)
    }

    /// Tries the model, and shows its view.
    pub fn open(self, file: File) {
        self.refusal.set(None);
        leptos::task::spawn_local(async move {
            match tried(&file).await {
                Ok((own, view)) => {
                    self.close(own.pack);
                    self.opened.write().push(own);
                    _ = location().set_hash(view);
                }
                Err(thrown) => self.refusal.set(Some(format!("{}: {}", file.name(), cause(thrown)))),
            }
        });
    }

    fn close(self, pack: Pack) {
        self.opened.write().retain(|own| own.pack != pack);
    }

    pub fn notices(self) -> impl IntoView {
        let notice = move |Own { pack, name, .. }| {
            view! {
                <p class="notice" role="status" data-testid="own-model">
                    <span>{t(wording::OWN_MODEL)} " " <b>{name}</b></span>
                    <button on:click=move |_| self.close(pack)>{t(wording::CLOSE)}</button>
                </p>
            }
        };
        (
            move || self.opened.get().into_iter().map(notice).collect_view(),
            move || self.refusal.get().map(|cause| failure(wording::BAD_MODEL, cause, None)),
        )
    }
}

async fn tried(file: &File) -> Result<(Own, &'static str), JsValue> {
    (file.size() <= MAX_BYTES as f64).then_some(()).ok_or("larger than 1 GiB")?;
    let kind = Kind::of(&read_bytes(&file.slice_with_i32_and_i32(0, 16)?).await?).ok_or("not a Kreyon file")?;
    // A copy, since a file stops being readable once it is exported again.
    let copy = Blob::new_with_buffer_source_sequence(&js_sys::Array::of1(&file.array_buffer().await?))?;
    let workers = |engine| Workers::new(engine, Some(copy.clone()));
    let (pack, view, directions) = match kind {
        Kind::SpellingModel => {
            let nothing = Spell::Passages(Vec::new(), Preferences::default());
            workers(workers::SPELLING).ask::<Vec<Correction>>(&["spelling"], &nothing).await?;
            (Pack::Spelling, "spell", Vec::new())
        }
        Kind::LanguageModel => {
            let Scores { language, .. } = workers(workers::SCORING).ask(&["cpu"], &Vec::<String>::new()).await?;
            (Pack::Scoring, "score", vec![[language.clone(), language]])
        }
        Kind::TranslationModel => {
            let nothing = Batch { languages: Default::default(), texts: Vec::new() };
            let Translated { directions, .. } = workers(workers::TRANSLATION).ask(&["cpu"], &nothing).await?;
            (
                Pack::Translation,
                "translate",
                Some(directions).filter(|all| !all.is_empty()).ok_or("it has no direction")?,
            )
        }
        Kind::Checkpoint => return Err("a checkpoint; `kreyon export` makes a model of its run".into()),
        Kind::RespellingModel => return Err("a respelling model, which only `kreyon respell` runs".into()),
    };
    Ok((Own { pack, name: file.name(), file: copy, directions }, view))
}
