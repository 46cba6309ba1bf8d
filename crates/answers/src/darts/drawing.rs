//! The parts that pictures are made of.

use svg::node::element::{Rectangle, Text};

pub fn text(words: &str, (x, y): (f64, f64), size: f64) -> Text {
    Text::new(words)
        .set("x", short(x))
        .set("y", short(y))
        .set("font-size", short(size))
}

/// Edges are snapped to pixels, or a screen shows seams between the rows.
pub fn block((x, y): (f64, f64), (width, height): (f64, f64), fill: &str) -> Rectangle {
    Rectangle::new()
        .set("x", short(x))
        .set("y", short(y))
        .set("width", short(short(x + width) - short(x)))
        .set("height", short(short(y + height) - short(y)))
        .set("fill", fill)
        .set("shape-rendering", "crispEdges")
}

fn short(length: f64) -> f64 {
    (length * 100.0).round() / 100.0
}
