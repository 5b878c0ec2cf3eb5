//! The paragraphs of a Word file: its body, tables, text boxes, headers, footers, notes and comments.

use super::passage::{Passage, Piece};
use super::{DocumentError, MAX_BYTES, Part, decode};
use roxmltree::Node;
use std::io::{Cursor, Read, Write};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

const NAMESPACES: [&str; 2] = [
    "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    "http://purl.oclc.org/ooxml/wordprocessingml/main",
];
/// The root elements of the parts that hold text, in the order in which they are read.
const STORIES: [&str; 6] = ["document", "footnotes", "endnotes", "hdr", "ftr", "comments"];
/// Word cuts runs at these, which do not show.
const UNSEEN: [&str; 5] = ["lang", "noProof", "proofErr", "lastRenderedPageBreak", "softHyphen"];

pub struct Archive {
    files: ZipArchive<Cursor<Vec<u8>>>,
    /// The file of each part.
    indices: Vec<usize>,
}

fn broken(cause: impl ToString) -> DocumentError {
    DocumentError::Word(cause.to_string())
}

pub fn read(bytes: &[u8]) -> Result<(Archive, Vec<Part>), DocumentError> {
    let mut files = ZipArchive::new(Cursor::new(bytes.to_vec())).map_err(broken)?;
    let (mut stories, mut room) = (Vec::new(), MAX_BYTES);
    for index in 0..files.len() {
        let file = files.by_index(index).map_err(broken)?;
        if !(file.name_raw().starts_with(b"word/") && file.name_raw().ends_with(b".xml")) {
            continue;
        }
        let mut unpacked = Vec::new();
        file.take(room as u64 + 1).read_to_end(&mut unpacked).map_err(broken)?;
        room = room.checked_sub(unpacked.len()).ok_or(DocumentError::TooLarge)?;
        let source = decode(&unpacked, None).map_err(broken)?;
        let tree = roxmltree::Document::parse(&source).map_err(broken)?;
        if let Some(rank) = STORIES.iter().position(|&story| name(tree.root_element()) == story) {
            let passages = tree.descendants().filter(|&node| name(node) == "p").map(paragraph).collect();
            stories.push((rank, index, Part { source, passages }));
        }
    }
    stories.sort_by_key(|story| story.0);
    if stories.first().is_none_or(|story| story.0 != 0) {
        return Err(broken("it has no document"));
    }
    let (indices, parts) = stories.into_iter().map(|(_, index, part)| (index, part)).unzip();
    Ok((Archive { files, indices }, parts))
}

impl Archive {
    /// Every other file is copied without being unpacked.
    pub fn with(&self, parts: impl Iterator<Item = String>) -> Result<Vec<u8>, DocumentError> {
        let parts: Vec<(&usize, String)> = self.indices.iter().zip(parts).collect();
        let (mut files, mut written) = (self.files.clone(), ZipWriter::new(Cursor::new(Vec::new())));
        for index in 0..files.len() {
            let file = files.by_index_raw(index).map_err(broken)?;
            match parts.iter().find(|part| *part.0 == index) {
                Some((_, xml)) => {
                    let name = String::from_utf8_lossy(file.name_raw());
                    written.start_file(name, SimpleFileOptions::default()).map_err(broken)?;
                    written.write_all(declared_utf8(xml).as_bytes()).map_err(broken)?;
                }
                None => written.raw_copy_file(file).map_err(broken)?,
            }
        }
        Ok(written.finish().map_err(broken)?.into_inner())
    }
}

/// Without a declaration XML is UTF-8, whatever the part was saved in.
fn declared_utf8(xml: &str) -> &str {
    xml.split_once("?>").filter(|(head, _)| head.to_uppercase().contains("UTF-16")).map_or(xml, |(_, rest)| rest)
}

/// Empty for what is not WordprocessingML.
fn name<'a>(node: Node<'a, '_>) -> &'a str {
    let tag = node.tag_name();
    if tag.namespace().is_some_and(|space| NAMESPACES.contains(&space)) { tag.name() } else { "" }
}

fn is_seen(node: &Node) -> bool {
    node.is_element() && !UNSEEN.contains(&name(*node))
}

fn paragraph(paragraph: Node) -> Passage {
    let mut pieces: Vec<Piece> = Vec::new();
    let mut last_text = None;
    let is_own = |node: &Node| node.ancestors().find(|&above| name(above) == "p") == Some(paragraph);
    for node in paragraph.descendants().filter(|node| node.parent().is_some_and(|run| name(run) == "r")).filter(is_own)
    {
        let text: String = match name(node) {
            // Word writes a field's result anew, so no sentence may run into one.
            "t" if node.ancestors().any(|above| name(above) == "fldSimple") => "\t".into(),
            "tab" | "fldChar" => "\t".into(),
            "t" => node.children().filter(Node::is_text).filter_map(|child| child.text()).collect(),
            "br" | "cr" => "\n".into(),
            "noBreakHyphen" => "\u{2011}".into(),
            _ => continue,
        };
        // A raised number is no part of the word before it.
        if !text.contains(|c: char| c.is_alphabetic() || c.is_whitespace())
            && formatting(node).iter().any(|property| property.contains("script\""))
        {
            continue;
        }
        let earlier = std::mem::replace(&mut last_text, Some(node).filter(|&node| name(node) == "t" && text != "\t"));
        match pieces.last_mut().filter(|_| earlier.zip(last_text).is_some_and(|(a, b)| runs_on(a, b))) {
            Some(last) => {
                last.span.end = node.range().end;
                last.text.push_str(&text);
            }
            None => {
                let mut piece = Piece::new(node.range(), text);
                let in_link = node.ancestors().any(|above| name(above) == "hyperlink");
                piece.depth = formatting(node).len() + usize::from(in_link);
                pieces.push(piece);
            }
        }
    }
    Passage { pieces, ..Passage::default() }
}

/// The properties of the run that holds `text`.
fn formatting<'a>(text: Node<'a, '_>) -> Vec<&'a str> {
    let properties = text.prev_siblings().filter(|&node| name(node) == "rPr").flat_map(|node| node.children());
    properties.filter(is_seen).map(|node| &text.document().input_text()[node.range()]).collect()
}

/// Whether nothing that shows stands between two texts, so that one element can take the place of both.
fn runs_on(first: Node, second: Node) -> bool {
    let next = |node: Node<'_, '_>| node.next_siblings().skip(1).find(is_seen).map(|next| next.id());
    let opens_run = second.prev_siblings().skip(1).filter(is_seen).all(|node| name(node) == "rPr");
    let runs_touch = first.parent().and_then(next) == second.parent().map(|run| run.id());
    let follows = next(first).map_or(opens_run && runs_touch, |next| next == second.id());
    follows && formatting(first) == formatting(second)
}

/// The element that takes the place of `old`.
pub fn text_element(old: &str, text: &str) -> String {
    let tag = old[1..].split(|c: char| c.is_whitespace() || "/>".contains(c)).next().unwrap_or_default();
    let prefix = &tag[..tag.find(':').map_or(0, |at| at + 1)];
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!("<{prefix}t xml:space=\"preserve\">{text}</{prefix}t>")
}
