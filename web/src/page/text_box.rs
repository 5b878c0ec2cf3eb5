//! The text box, which is older than the program, and the buttons under it.

use crate::browser::focus;
use crate::file_view::FileWork;
use crate::wording::{self, t};
use crate::{HAITIAN, Page};
use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{HtmlDocument, HtmlTextAreaElement};

const EXAMPLES: [(&str, &str); 7] = [
    (HAITIAN, "Eske map jwenn ed pou lekol la?"),
    (HAITIAN, "mw pagen kob poum ale kay dokte a"),
    (HAITIAN, "Mouin rinmin péyi-m, sé la mouin fèt."),
    ("eng", "The clinic opens at 8 and closes on Sundays."),
    ("eng", "Where does it hurt?"),
    ("fra", "La route est bloquée à cause de la pluie."),
    ("fra", "Où avez-vous mal ?"),
];

#[derive(Clone, Copy)]
pub struct TextBox {
    page: Page,
    language: Memo<String>,
    on_typing: Callback<()>,
}

fn element() -> HtmlTextAreaElement {
    document().get_element_by_id("input").expect("index.html has it").unchecked_into()
}

impl TextBox {
    pub fn adopt(page: Page, language: Memo<String>, on_typing: Callback<()>) -> Self {
        let text_box = Self { page, language, on_typing };
        // Whatever was typed while the program was on its way goes after the draft.
        let (early, draft) = (element().value(), page.text.get_untracked());
        if !early.is_empty() {
            text_box.write(if draft.is_empty() { early } else { format!("{draft}\n{early}") });
        }
        window_event_listener(ev::input, move |event| {
            if event.target() == Some(element().into()) {
                text_box.write(element().value());
            }
        });
        // Setting the value moves the caret, so it is set only when the text came from elsewhere.
        Effect::new(move || _ = page.text.with(|text| (element().value() != *text).then(|| element().set_value(text))));
        Effect::new(move || element().set_lang(wording::language_tag(&language.read())));
        Effect::new(move || element().set_placeholder(wording::PLACEHOLDER.get()));
        text_box
    }

    fn write(self, text: String) {
        self.page.saved.draft.write().retype(text);
        self.on_typing.run(());
    }

    pub fn tools(self, file: FileWork) -> impl IntoView {
        let letter = |letter: &'static str| {
            let insert = move |_| {
                _ = element().focus();
                // Unlike setting the value, this can be undone.
                _ = document().unchecked_into::<HtmlDocument>().exec_command_with_show_ui_and_value(
                    "insertText",
                    false,
                    letter,
                );
            };
            // The text box keeps the focus, so a phone's keyboard stays open.
            view! { <button class="letter" lang="ht" on:mousedown=|event| event.prevent_default() on:click=insert>{letter}</button> }
        };
        let examples = move || {
            let example = |&(language, text): &(&'static str, &'static str)| {
                view! { <li><button lang=wording::language_tag(language) on:click=move |_| { self.write(text.to_owned()); focus("#result"); }>{text}</button></li> }
            };
            EXAMPLES.iter().filter(|example| self.language.read() == example.0.to_owned()).map(example).collect_view()
        };
        let is_empty = Memo::new(move |_| self.page.text.read().is_empty());
        let draft = self.page.saved.draft;
        let go_back = move |_| {
            let mut draft = draft.write();
            draft.swapped.take().into_iter().for_each(|swapped| draft.give_way(swapped.0));
        };
        view! {
            <div class="bar">{["è", "ò", "à"].map(letter)} <span class="gap" /> {file.button()}</div>
            <button class="quiet" data-testid="other-text" hidden=move || draft.read().swapped.is_none() on:click=go_back>{t(wording::OTHER_TEXT)}</button>
            <Show when=move || is_empty.get()>
                <ul class="examples" aria-label=t(wording::EXAMPLES) data-testid="examples">{examples}</ul>
            </Show>
        }
    }
}
