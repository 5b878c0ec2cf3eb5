//! Shows a long text with marked spans. It is cut into blocks, and only those that change are drawn again.

use crate::wording::{Phrase, language_tag, t};
use kreyon_shared::text::Span;
use leptos::html::Div;
use leptos::prelude::*;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, MouseEvent};

/// A longer line is cut between sentences, since a browser lays a whole block out again at each change.
const LINE_BYTES: usize = 1500;
/// How much is drawn before the page may take other events.
const BYTES_PER_TURN: usize = 12_000;

#[derive(Clone, Default, PartialEq)]
pub struct Marked {
    pub text: String,
    /// Ascending, each with its class.
    pub spans: Vec<(Span, &'static str)>,
}

#[derive(Clone, PartialEq)]
struct Block {
    text: Span,
    spans: Range<usize>,
    hash: u64,
}

#[derive(Clone, Copy)]
pub struct Canvas {
    pub node: NodeRef<Div>,
    /// The block that each child shows.
    drawn: RwSignal<Vec<Block>>,
    is_whole: Memo<bool>,
}

pub struct Pane {
    pub id: &'static str,
    pub heading: Phrase,
    pub class: &'static str,
    pub language: Signal<String>,
    pub is_busy: Signal<bool>,
    pub on_tap: Callback<MouseEvent>,
}

impl Marked {
    pub fn push(&mut self, text: &str, class: Option<&'static str>) {
        self.spans.extend(class.map(|class| (self.text.len()..self.text.len() + text.len(), class)));
        self.text.push_str(text);
    }

    fn blocks(&self) -> Vec<Block> {
        let (mut blocks, mut start, mut first, mut end) = (Vec::new(), 0, 0, 0);
        for line in self.text.split_inclusive('\n') {
            let mut pieces = line.split_inclusive(if line.len() > LINE_BYTES { ' ' } else { '\n' }).peekable();
            while let Some(piece) = pieces.next() {
                end += piece.len();
                // The cuts depend on the words, so typing moves none but the nearest.
                let is_lucky = || {
                    self.text.as_bytes()[start..end].iter().rev().take(24).map(|&byte| usize::from(byte)).sum::<usize>()
                        % 5
                        == 0
                };
                let ends_sentence = piece.trim_end().ends_with(['.', '!', '?']);
                let is_cut = pieces.peek().is_none()
                    || end - start > 2 * LINE_BYTES
                    || (ends_sentence && (end - start > LINE_BYTES || is_lucky()));
                if !is_cut {
                    continue;
                }
                let spans = first..first + self.spans[first..].partition_point(|(span, _)| span.start < end);
                if self.spans[spans.clone()].last().is_some_and(|(span, _)| span.end > end) {
                    continue;
                }
                let mut hasher = DefaultHasher::new();
                self.text[start..end].hash(&mut hasher);
                self.spans[spans.clone()]
                    .iter()
                    .for_each(|(span, class)| (span.start - start, span.len(), class).hash(&mut hasher));
                blocks.push(Block { text: start..end, spans: spans.clone(), hash: hasher.finish() });
                (start, first) = (end, spans.end);
            }
        }
        blocks
    }

    fn element(&self, block: &Block, are_buttons: bool) -> Element {
        let create = |tag| document().create_element(tag).expect("the tag is valid");
        let (element, mut done) = (create("span"), block.text.start);
        for (span, class) in &self.spans[block.spans.clone()] {
            let mark = create(if are_buttons { "mark" } else { "span" });
            mark.set_class_name(class);
            mark.set_text_content(Some(&self.text[span.clone()]));
            // Next and previous reach them; as tab stops they would bury the buttons after the text.
            for (name, value) in [("role", "button"), ("tabindex", "-1")].into_iter().filter(|_| are_buttons) {
                _ = mark.set_attribute(name, value);
            }
            _ = element.append_with_str_1(&self.text[std::mem::replace(&mut done, span.end)..span.start]);
            _ = element.append_with_node_1(&mark);
        }
        _ = element.append_with_str_1(&self.text[done..block.text.end]);
        element
    }
}

impl Canvas {
    pub fn new(marked: Memo<Marked>, are_buttons: bool) -> Self {
        let (node, drawn, again) = (NodeRef::<Div>::new(), RwSignal::new(Vec::<Block>::new()), ArcTrigger::new());
        let blocks = Memo::new(move |_| marked.read().blocks());
        Effect::new(move || {
            again.track();
            let Some(node) = node.get() else { return };
            let (marked, blocks, mut drawn, children) = (marked.read(), blocks.read(), drawn.write(), node.children());
            let is_same = |(old, new): &(&Block, &Block)| old.hash == new.hash;
            let front = drawn.iter().zip(blocks.iter()).take_while(is_same).count();
            let back = drawn[front..].iter().rev().zip(blocks[front..].iter().rev()).take_while(is_same).count();
            (front..drawn.len() - back)
                .rev()
                .filter_map(|at| children.item(at as u32))
                .for_each(|child| child.remove());

            let (new, next) = (&blocks[front..blocks.len() - back], children.item(front as u32));
            let count = new.partition_point(|block| block.text.start < new[0].text.start + BYTES_PER_TURN);
            new[..count]
                .iter()
                .for_each(|block| _ = node.insert_before(&marked.element(block, are_buttons), next.as_deref()));
            *drawn = [&blocks[..front + count], &blocks[blocks.len() - back..]].concat();
            if count < new.len() {
                let again = again.clone();
                set_timeout(move || again.notify(), std::time::Duration::ZERO);
            }
        });
        Self { node, drawn, is_whole: Memo::new(move |_| *drawn.read() == *blocks.read()) }
    }

    /// The text under its heading.
    pub fn view(self, Pane { id, heading, class, language, is_busy, on_tap }: Pane) -> impl IntoView {
        let heading_id = format!("{id}-heading");
        view! {
            <h2 id=heading_id.clone()>{t(heading)}</h2>
            <div
                class=class
                data-testid=id
                role="group"
                tabindex="0"
                aria-labelledby=heading_id
                lang=move || language_tag(&language.read()).to_owned()
                aria-busy=move || (is_busy.get() || !self.is_whole.get()).to_string()
                node_ref=self.node
                on:click=move |tap| on_tap.run(tap)
            />
        }
    }

    /// The number of the span that an event came from.
    pub fn span_at(self, event: &Event) -> Option<usize> {
        let place = |element: &Element| {
            std::iter::successors(element.previous_element_sibling(), Element::previous_element_sibling).count()
        };
        let mark = event
            .target()?
            .dyn_into::<Element>()
            .ok()
            .filter(|found| found.has_attribute("role") && found.local_name() == "mark")?;
        Some(self.drawn.read_untracked().get(place(&mark.parent_element()?))?.spans.start + place(&mark))
    }

    pub fn element_of(self, span: usize) -> Option<Element> {
        let drawn = self.drawn.read();
        let block = drawn.iter().position(|block| block.spans.contains(&span))?;
        self.node.get()?.children().item(block as u32)?.children().item((span - drawn[block].spans.start) as u32)
    }
}
