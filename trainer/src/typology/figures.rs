//! Heat maps, trees and maps as SVG.

use super::trees::Clade;
use super::{Language, Map};
use svg::node::element::{Circle, Line, Rectangle, Text, Title};
use svg::{Document, Node};

const INK: &str = "#1f2430";
const GREY: &str = "#8d8778";
const BLUE: &str = "#1c3f94";
const RED: &str = "#c2410c";
const MARGIN: f64 = 20.0;
const ROW: f64 = 20.0;
/// About the widest that a letter is, on average over a name.
const LETTER: f64 = 7.5;

fn sheet(title: &str, width: f64, height: f64) -> Document {
    (Document::new().set("viewBox", (0, 0, width, height)).set("width", width).set("height", height))
        .set("font-family", "sans-serif")
        .set("font-size", 12)
        .set("fill", INK)
        .add(Rectangle::new().set("width", "100%").set("height", "100%").set("fill", "white"))
        .add(label(title, [MARGIN, MARGIN], "start").set("font-weight", "bold"))
}

fn label(text: &str, [x, y]: [f64; 2], anchor: &str) -> Text {
    Text::new(text).set("x", x.round()).set("y", y.round() + 4.0).set("text-anchor", anchor)
}

fn line([x1, y1]: [f64; 2], [x2, y2]: [f64; 2]) -> Line {
    let ends = [("x1", x1), ("y1", y1), ("x2", x2), ("y2", y2)];
    ends.into_iter().fold(Line::new().set("stroke", INK), |line, (name, value)| line.set(name, value.round() + 0.5))
}

fn room<'a>(texts: impl IntoIterator<Item = &'a str>) -> f64 {
    LETTER * texts.into_iter().map(|text| text.chars().count()).max().unwrap_or(0) as f64
}

/// `rows` are from 0 to 1, and a higher value is darker.
pub fn heat_map(title: &str, names: &[&str], rows: &[Vec<Option<f64>>]) -> Document {
    const CELL: f64 = 38.0;
    let (left, size) = (MARGIN + room(names.iter().copied()), CELL * names.len() as f64);
    let top = left + ROW;
    let mut figure = sheet(title, f64::max(left + size, MARGIN + room([title])) + MARGIN, top + size + MARGIN);
    let middle = |at: usize| CELL * (at as f64 + 0.5);
    for (row, (name, values)) in names.iter().zip(rows).enumerate() {
        figure.append(label(name, [left - 6.0, top + middle(row)], "end"));
        figure.append(label(name, [6.0 - top, left + middle(row)], "start").set("transform", "rotate(-90)"));
        for (column, &value) in values.iter().enumerate() {
            let ([x, y], depth) = ([left + middle(column), top + middle(row)], value.unwrap_or(0.0));
            let cell = Rectangle::new()
                .set("x", x - CELL / 2.0)
                .set("y", y - CELL / 2.0)
                .set("width", CELL)
                .set("height", CELL);
            figure.append(cell.set("fill", BLUE).set("fill-opacity", format!("{depth:.2}")).set("stroke", "white"));
            let text = value.map_or("–".to_owned(), |value| format!("{value:.2}"));
            figure.append(label(&text, [x, y], "middle").set("fill", if depth > 0.65 { "white" } else { "black" }));
        }
    }
    figure
}

pub fn tree(title: &str, names: &[String], middle: &Clade) -> Document {
    const WIDTH: f64 = 560.0;
    let (depth, bottom) = (middle.depth().max(0.01), MARGIN + ROW * (names.len() + 2) as f64);
    let mut figure = sheet(title, WIDTH + room(names.iter().map(String::as_str)) + 3.0 * MARGIN, bottom + MARGIN);
    draw(&mut figure, middle, 2.0 * MARGIN, &mut (MARGIN + ROW / 2.0), WIDTH / depth);
    let unit = 10f64.powf((depth / 2.0).log10().floor());
    let end = 2.0 * MARGIN + unit * WIDTH / depth;
    (figure.add(line([2.0 * MARGIN, bottom], [end, bottom]))).add(label(
        &format!("{} changes per character", unit as f32),
        [end + 6.0, bottom],
        "start",
    ))
}

/// Gives the height of the clade's branch. `last` is that of the last leaf drawn.
fn draw(figure: &mut Document, clade: &Clade, left: f64, last: &mut f64, scale: f64) -> f64 {
    let x = left + clade.length * scale;
    let heights: Vec<f64> = clade.children.iter().map(|child| draw(figure, child, x, last, scale)).collect();
    let y = match heights[..] {
        [top, .., bottom] => {
            figure.append(line([x, top], [x, bottom]));
            (top + bottom) / 2.0
        }
        _ => {
            *last += ROW;
            figure.append(label(&clade.name.replace('_', " "), [x + 4.0, *last], "start"));
            *last
        }
    };
    figure.append(line([left, y], [x, y]));
    // By custom, support below a half is not shown.
    if let Some(support @ 50..) = clade.support {
        figure.append(label(&support.to_string(), [x - 3.0, y - 7.0], "end").set("fill", RED).set("font-size", 10));
    }
    y
}

/// Only the `named` languages have labels, and the others a tooltip.
pub fn map(title: &str, map: &Map, named: &[&Language]) -> Document {
    const SIZE: f64 = 560.0;
    let (left, top) = (3.0 * MARGIN, 3.0 * MARGIN);
    let right = MARGIN + room(named.iter().map(|language| &*language.name));
    let bounds = |axis: usize| {
        map.places
            .iter()
            .map(|place| place.1[axis])
            .fold([0.0; 2], |[low, high]: [f64; 2], at| [low.min(at), high.max(at)])
    };
    let ([west, east], [south, north]) = (bounds(0), bounds(1));
    // One scale, so that distances are true.
    let scale = SIZE / f64::max(east - west, north - south);
    let (width, height) = ((east - west) * scale, (north - south) * scale);
    let mut figure = sheet(title, left + SIZE + right, top + height + 3.0 * MARGIN);
    let corner = [left - MARGIN / 2.0, top + height + MARGIN / 2.0];
    let axis = |at: usize| format!("component {}: {:.0}% of the variance", at + 1, 100.0 * map.explained[at]);
    figure.append(line(corner, [left + width, corner[1]]));
    figure.append(line(corner, [corner[0], top]));
    figure.append(label(&axis(0), [left + width / 2.0, corner[1] + ROW], "middle"));
    figure.append(label(&axis(1), [-top - height / 2.0, corner[0] - ROW], "middle").set("transform", "rotate(-90)"));

    let dot = |[x, y]: [f64; 2], is_contact| {
        let dot = Circle::new().set("cx", x.round()).set("cy", y.round()).set("r", 3.5);
        if is_contact { dot.set("fill", RED) } else { dot.set("fill", "white").set("stroke", GREY) }
    };
    for (x, is_contact, name) in [(left, true, "creoles, pidgins and mixed languages"), (left + 270.0, false, "others")]
    {
        figure.append(dot([x, 2.0 * MARGIN], is_contact));
        figure.append(label(name, [x + 8.0, 2.0 * MARGIN], "start"));
    }
    let placed =
        map.places.iter().map(|&(language, [x, y])| (language, [left + (x - west) * scale, top + (north - y) * scale]));
    placed
        .clone()
        .for_each(|(language, at)| figure.append(dot(at, language.is_contact).add(Title::new(&language.name))));
    let mut labelled: Vec<_> = placed.filter(|(language, _)| language.is_among(named)).collect();
    labelled.sort_by(|a, b| a.1[1].total_cmp(&b.1[1]));
    // The left end, right end and height of each label so far.
    let mut taken: Vec<[f64; 3]> = Vec::new();
    for (language, [x, y]) in labelled {
        let end = x + room([&*language.name]);
        let beside = taken.iter().filter(|other| other[0] < end && x < other[1]);
        let height = beside.fold(y, |height, other| height.max(other[2] + 13.0));
        taken.push([x, end, height]);
        figure.append(dot([x, y], language.is_contact).set("stroke", INK).set("stroke-width", 2));
        let name = label(&language.name, [x + 7.0, height], "start").set("font-weight", "bold");
        figure.append(name.set("stroke", "white").set("stroke-width", 3).set("paint-order", "stroke"));
    }
    figure
}
