//! The worker that takes a file apart and puts it together again.

use encoding_rs::{Encoding, WINDOWS_1252};
use kreyon_shared::documents::{self, Document};
use kreyon_web::{Step, Stepped, Upload, decode, encode};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Documents(Option<Document>);

#[wasm_bindgen]
impl Documents {
    pub fn load() -> Documents {
        Self(None)
    }

    pub fn answer(&mut self, request: &[u8]) -> Result<Vec<u8>, JsError> {
        match (decode(request)?, &mut self.0) {
            (Step::Peek(file), _) => {
                encode(&documents::decode(&file.bytes, encoding(&file)).map(|text| documents::first_row(&text)))
            }
            (Step::Open(file, format), open) => {
                encode(&Document::read(&file.bytes, &format, encoding(&file)).map(|read| open.insert(read).passages()))
            }
            (Step::Correct(corrections), Some(document)) => {
                document.correct(&corrections);
                encode(&Stepped::Ok(document.texts_to_translate()))
            }
            (Step::Translate(translations), Some(document)) => {
                encode(&Stepped::Ok(document.translate(translations).iter().filter(|found| found.is_doubtful).count()))
            }
            (Step::Write, Some(document)) => encode(&document.write().map(serde_bytes::ByteBuf::from)),
            (_, None) => Err(JsError::new("no file is open")),
        }
    }
}

fn encoding(file: &Upload) -> Option<&'static Encoding> {
    file.is_legacy.then_some(WINDOWS_1252)
}

fn main() {
    console_error_panic_hook::set_once();
}
