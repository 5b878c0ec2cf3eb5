//! The prose of Markdown: not its code, addresses, HTML, front matter or the labels of its links.

use super::passage::{Passage, Piece};
use crate::text::Span;
use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};
use std::collections::HashSet;
use std::ops::RangeInclusive;

const PRIVATE_USE: RangeInclusive<char> = '\u{f0000}'..='\u{10fffd}';
/// HTML's code, and the tags of site generators.
const CODE: [(&str, &str); 5] =
    [("<code", "</code>"), ("<kbd", "</kbd>"), ("<samp", "</samp>"), ("{{", "}}"), ("{%", "%}")];
const CODE_BYTES: usize = 500;
const EXTENSIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_HEADING_ATTRIBUTES)
    .union(Options::ENABLE_YAML_STYLE_METADATA_BLOCKS)
    .union(Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS)
    .union(Options::ENABLE_MATH)
    .union(Options::ENABLE_GFM);

struct Reader<'a> {
    source: &'a str,
    passages: Vec<Passage>,
    passage: Passage,
    depth: usize,
    /// Where what was last kept ends, which may be several events on.
    kept_end: usize,
    /// Private-use characters that the file itself has.
    taken: HashSet<char>,
    free: RangeInclusive<char>,
}

pub fn passages(source: &str) -> Vec<Passage> {
    let taken = source.chars().filter(|letter| PRIVATE_USE.contains(letter)).collect();
    let mut reader = Reader {
        source,
        passages: Vec::new(),
        passage: Passage::default(),
        depth: 0,
        kept_end: 0,
        taken,
        free: PRIVATE_USE,
    };
    // The parser does not take a lone CR for a line end everywhere.
    let lines: Vec<String> = source.split("\r\n").map(|part| part.replace('\r', "\n")).collect();
    let parsed = lines.join("\r\n");
    let mut events = Parser::new_ext(&parsed, EXTENSIONS).into_offset_iter().peekable();
    while let Some((event, span)) = events.next() {
        match event {
            Event::Start(tag @ (Tag::CodeBlock(_) | Tag::MetadataBlock(_))) => {
                reader.end_passage();
                events.find(|(event, _)| *event == Event::End(tag.to_end()));
            }
            Event::Start(Tag::Link { link_type, .. } | Tag::Image { link_type, .. })
                if !matches!(link_type, LinkType::Inline | LinkType::Reference) =>
            {
                events.find(|(event, found)| matches!(event, Event::End(_)) && *found == span);
                reader.keep(span);
            }
            Event::Start(Tag::Emphasis | Tag::Strong | Tag::Strikethrough | Tag::Link { .. }) => reader.depth += 1,
            Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link) => reader.depth -= 1,
            Event::Text(text) if *text == source[span.clone()] => reader.read(span),
            // Haitians write `5$`.
            Event::InlineMath(_) if source[..span.start].ends_with(|c: char| c.is_ascii_digit()) => reader.read(span),
            Event::InlineHtml(_) => reader.keep(span.start..code_end(source, span.start).unwrap_or(span.end)),
            Event::Text(_)
            | Event::Code(_)
            | Event::InlineMath(_)
            | Event::DisplayMath(_)
            | Event::FootnoteReference(_) => reader.keep(span),
            // It takes in the next line's indentation and `>`, which go if it does.
            Event::SoftBreak => {
                let next = events.peek().map_or(span.end, |(_, next)| next.start.max(span.end));
                let indentation = source[span.end..next].trim_end_matches(|letter| !" \t>".contains(letter));
                reader.passage.pieces.push(Piece::line_break(span.start..span.end + indentation.len()));
            }
            _ => reader.end_passage(),
        }
    }
    reader.passages
}

/// Where code that opens at `start` ends, if it does on that line.
fn code_end(source: &str, start: usize) -> Option<usize> {
    let (_, closer) = CODE.iter().find(|(opener, _)| source[start..].starts_with(opener))?;
    let near = &source[start..source.floor_char_boundary(start + CODE_BYTES)];
    Some(start + near.split(['\r', '\n']).next()?.find(closer)? + closer.len())
}

impl Reader<'_> {
    fn read(&mut self, span: Span) {
        for (at, _) in self.source[span.clone()].match_indices('{') {
            if let Some(end) = code_end(self.source, span.start + at) {
                self.read_plain(span.start..span.start + at);
                self.keep(span.start + at..end);
            }
        }
        self.read_plain(span);
    }

    fn read_plain(&mut self, mut span: Span) {
        span.start = span.start.max(self.kept_end);
        if span.is_empty() {
            return;
        }
        let done = self.passage.pieces.last().map_or(0, |piece| piece.span.end);
        let text = &self.source[span.clone()];
        if self.source[done.max(self.kept_end).min(span.start)..span.start].ends_with('\\')
            && text.starts_with(|c: char| c.is_ascii())
        {
            self.keep(span.start - 1..span.start + 1);
            span.start += 1;
        }
        self.push(span.clone(), &self.source[span]);
    }

    fn keep(&mut self, mut span: Span) {
        span.start = span.start.max(self.kept_end);
        self.kept_end = span.end.max(span.start);
        if let Some(stand_in) = self.free.find(|letter| !self.taken.contains(letter)).filter(|_| !span.is_empty()) {
            self.passage.kept.insert(stand_in, self.source[span.clone()].to_owned());
            self.push(span, stand_in.encode_utf8(&mut [0; 4]));
        }
    }

    fn push(&mut self, span: Span, text: &str) {
        match self.passage.pieces.last_mut().filter(|last| !last.is_break && last.span.end == span.start) {
            Some(last) => {
                last.span.end = span.end;
                last.text.push_str(text);
            }
            None => {
                let mut piece = Piece::new(span, text.to_owned());
                piece.depth = self.depth;
                self.passage.pieces.push(piece);
            }
        }
    }

    fn end_passage(&mut self) {
        if !self.passage.pieces.is_empty() {
            self.passages.push(std::mem::take(&mut self.passage));
            self.free = PRIVATE_USE;
        }
    }
}
