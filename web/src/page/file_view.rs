//! Opens a file, asks what it must, and hands the result back.

use crate::browser::{file_button, focus, read_bytes, save_file};
use crate::downloads::Pack;
use crate::file_job::{self, Fault, Finished};
use crate::job::failure;
use crate::wording::{self, t};
use crate::{Page, View};
use futures_util::future::{AbortHandle, abortable};
use kreyon_shared::documents::{Columns, DocumentError, Format, MAX_BYTES};
use kreyon_web::Upload;
use leptos::ev;
use leptos::prelude::*;
use web_sys::File;

#[derive(Clone, PartialEq)]
enum Stage {
    Closed,
    /// Among the columns that have these cells in their first row.
    Choosing(Vec<String>),
    Working,
    Done,
    Failed(Fault),
}

#[derive(Clone)]
struct Order {
    file: File,
    is_legacy: bool,
    /// `None` to correct it.
    languages: Option<[String; 2]>,
    columns: Option<Columns>,
}

#[derive(Clone, Copy)]
pub struct FileWork {
    page: Page,
    languages: Memo<[String; 2]>,
    order: RwSignal<Option<Order>>,
    stage: RwSignal<Stage>,
    share: RwSignal<Option<f64>>,
    finished: StoredValue<Option<Finished>>,
    running: StoredValue<Option<AbortHandle>>,
}

impl Order {
    /// The stem and the extension.
    fn name(&self) -> [String; 2] {
        let name = self.file.name();
        <[&str; 2]>::from(name.rsplit_once('.').unwrap_or((&name, ""))).map(str::to_owned)
    }
}

impl FileWork {
    pub fn new(page: Page, languages: Memo<[String; 2]>) -> Self {
        let (order, stage, share) = (RwSignal::new(None), RwSignal::new(Stage::Closed), RwSignal::new(None));
        let work = Self {
            page,
            languages,
            order,
            stage,
            share,
            finished: StoredValue::new(None),
            running: StoredValue::new(None),
        };
        // Dragged text is left to the text box.
        window_event_listener(ev::dragover, |event| {
            if event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0)) {
                event.prevent_default();
            }
        });
        window_event_listener(ev::drop, move |event| {
            if let Some(file) = event.data_transfer().and_then(|data| data.files()?.get(0)) {
                event.prevent_default();
                work.open(file);
            }
        });
        work
    }

    fn open(self, file: File) {
        if file.name().ends_with(".kreyon") {
            return self.page.models.open(file);
        }
        let languages = (self.page.shown.get_untracked() == View::Translate).then(|| self.languages.get_untracked());
        self.order.set(Some(Order { file, is_legacy: false, languages, columns: None }));
        self.start(|_| {});
    }

    fn start(self, amend: impl FnOnce(&mut Order)) {
        let Some(mut order) = self.order.get_untracked() else { return };
        amend(&mut order);
        self.order.set(Some(order.clone()));
        self.stop(Stage::Working);
        request_animation_frame(|| focus(".card"));
        let (work, handle) = abortable(self.work(order));
        self.running.set_value(Some(handle));
        leptos::task::spawn_local(async move {
            if let Ok(stage) = work.await {
                self.stage.set(stage.unwrap_or_else(Stage::Failed));
            }
        });
    }

    fn stop(self, next: Stage) {
        self.running.get_value().iter().for_each(AbortHandle::abort);
        self.finished.set_value(None);
        self.share.set(None);
        self.stage.set(next);
    }

    async fn work(self, order: Order) -> Result<Stage, Fault> {
        let mut format = Format::of_extension(&order.name()[1]).ok_or(Fault::Format)?;
        if order.file.size() > MAX_BYTES as f64 {
            return Err(Fault::Document(DocumentError::TooLarge));
        }
        let upload = Upload { bytes: read_bytes(&order.file).await?, is_legacy: order.is_legacy };
        if let Format::Table(columns) = &mut format {
            let Some(chosen) = order.columns else { return Ok(Stage::Choosing(file_job::first_row(upload).await?)) };
            *columns = chosen;
        }
        let finished =
            file_job::run(self.page, upload, format, order.languages, |share| self.share.set(Some(share))).await?;
        self.finished.set_value(Some(finished));
        Ok(Stage::Done)
    }

    pub fn button(self) -> impl IntoView {
        let label = view! { {t(wording::OPEN_FILE)} " " <small>{move || self.page.downloads.size_left(Pack::Documents)}</small> };
        file_button(
            "file",
            ".txt,.md,.markdown,.srt,.csv,.docx",
            label.into_any(),
            Callback::new(move |file| self.open(file)),
        )
    }

    pub fn view(self) -> impl IntoView {
        let body = move || {
            match self.stage.get() {
            Stage::Closed => ().into_any(),
            Stage::Choosing(cells) => self.columns(cells).into_any(),
            Stage::Working => view! {
                <p class="progress">{t(wording::WORKING)} <progress aria-label=t(wording::WORKING) value=self.share /></p>
            }.into_any(),
            Stage::Done => self.result().into_any(),
            Stage::Failed(fault) => self.fault(fault),
        }
        };
        let closing = move || if self.stage.get() == Stage::Working { wording::CANCEL } else { wording::CLOSE }.get();
        view! {
            <section class="card" tabindex="-1" data-testid="file-card" aria-label=t(wording::FILES) hidden=move || self.stage.get() == Stage::Closed>
                <div class="bar">
                    <b class="gap">{move || self.order.get().map(|order| order.file.name())}</b>
                    <button data-testid="cancel" on:click=move |_| { self.stop(Stage::Closed); focus("[data-testid=file]"); }>{closing}</button>
                </div>
                <div aria-live="polite">{body}</div>
            </section>
        }
    }

    fn columns(self, cells: Vec<String>) -> impl IntoView {
        let (chosen, has_header) =
            (RwSignal::new(if cells.len() == 1 { vec![0] } else { Vec::new() }), RwSignal::new(true));
        let column = |(at, cell): (usize, String)| {
            let toggle = move |event| {
                chosen.write().retain(|&other| other != at);
                chosen.write().extend(event_target_checked(&event).then_some(at));
            };
            let name = format!("{}. {}", at + 1, cell.chars().take(60).collect::<String>());
            view! { <label class="check"><input type="checkbox" checked=chosen.read_untracked().contains(&at) on:change=toggle />{name}</label> }
        };
        let go = move |_| {
            self.start(|order| {
                order.columns = Some(Columns::Picked { columns: chosen.get(), has_header: has_header.get() })
            })
        };
        view! {
            <fieldset><legend>{t(wording::WHICH_COLUMNS)}</legend>{cells.into_iter().enumerate().map(column).collect_view()}</fieldset>
            <label class="check"><input type="checkbox" data-testid="header" bind:checked=has_header />{t(wording::HAS_HEADER)}</label>
            <button class="primary" data-testid="go" disabled=move || chosen.read().is_empty() on:click=go>{t(wording::GO_ON)}</button>
        }
    }

    fn result(self) -> Option<impl IntoView> {
        let order = self.order.get_untracked()?;
        let [stem, extension] = order.name();
        let (suffix, counted) = order
            .languages
            .map_or(("kreyon".to_owned(), wording::CORRECTIONS_MADE), |[_, to]| (to, wording::DOUBTFUL_SENTENCES));
        let save = move |_| {
            self.finished
                .read_value()
                .iter()
                .for_each(|done| save_file(&format!("{stem}.{suffix}.{extension}"), &done.bytes))
        };
        Some(view! {
            <p class="bar">
                <button class="primary" data-testid="save" on:click=save>{t(wording::DOWNLOAD)}</button>
                <span>{t(counted)} " " {self.finished.read_value().as_ref()?.count}</span>
            </p>
        })
    }

    fn fault(self, fault: Fault) -> AnyView {
        let retry = Callback::new(move |()| self.start(|_| {}));
        match fault {
            Fault::Format => failure(wording::OTHER_FORMAT, String::new(), None),
            Fault::Other(cause) => failure(wording::FAILED, cause, Some(retry)),
            Fault::Document(DocumentError::TooLarge) => failure(wording::TOO_LARGE, format!("> {} MiB", MAX_BYTES >> 20), None),
            Fault::Document(DocumentError::Encoding(name)) if name == "UTF-8" => view! {
                {failure(wording::NOT_UTF8, String::new(), None)}
                <button data-testid="legacy" on:click=move |_| self.start(|order| order.is_legacy = true)>{t(wording::READ_AS_LEGACY)}</button>
            }.into_any(),
            Fault::Document(error) => failure(wording::BAD_FILE, error.to_string(), None),
        }
    }
}
