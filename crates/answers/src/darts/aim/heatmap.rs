//! The value of every aim, drawn on the board.
//!
//! Drawings are in millimetres from the centre, with y downwards as SVG has it. The colours are
//! viridis, which brightens steadily, so they read in grey and to colour-blind eyes.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use chalker_darts::{AIM_RADIUS, AimAdvice, Goal, Layout, Point};
use svg::Document;
use svg::node::element::path::Data;
use svg::node::element::{Circle, Group, Image, Path, Rectangle, Text, Title};

use super::words;

const SIDE: i32 = 2 * AIM_RADIUS + 1;
/// The shades from the worst aim to the best. One more entry of the palette is clear.
const SHADES: u8 = 255;
const INK: &str = "#1a1a1a";

/// The values that the two ends of the colours stand for.
#[derive(Clone, Copy)]
pub struct Scale {
    pub worst: f64,
    pub best: f64,
}

impl Scale {
    pub fn of(advice: &AimAdvice) -> Self {
        let extremes = |(low, high): (f64, f64), value: f64| (low.min(value), high.max(value));
        let (low, high) = values(advice)
            .flatten()
            .fold((f64::MAX, f64::MIN), extremes);
        let (worst, best) = if advice.goal() == Goal::Visits {
            (high, low)
        } else {
            (low, high)
        };
        Self { worst, best }
    }

    fn shade(self, value: f64) -> u8 {
        // Differences below the precision of the values are noise, not a picture.
        if (self.best - self.worst).abs() < 1e-6 {
            return SHADES - 1;
        }
        ((value - self.worst) / (self.best - self.worst) * f64::from(SHADES - 1)).round() as u8
    }
}

/// A whole picture: the `question` and its answer, the board, a legend and the `conditions`.
pub fn page(advice: &AimAdvice, question: &str, conditions: &str) -> Document {
    let (best, scale) = (advice.best(), Scale::of(advice));
    let answer = format!("Aim {}", words::aim_at(advice.layout(), best.point()));
    let outlook = words::outlook(advice.goal(), best.value);
    let frame = Rectangle::new()
        .set("x", -250)
        .set("y", -305)
        .set("width", 500)
        .set("height", 635);
    Document::new()
        .set("viewBox", (-250, -305, 500, 635))
        .set("width", 750)
        .set("height", 952)
        .set("role", "img")
        .set("font-family", "Helvetica, Arial, sans-serif")
        .set("fill", INK)
        .add(Title::new(format!("{question}. {answer}.")))
        .add(frame.set("fill", "white"))
        .add(label(question, 0.0, -282.0, 13).set("fill", "#555"))
        .add(label(&answer, 0.0, -262.0, 14).set("font-weight", "bold"))
        .add(label(&outlook, 0.0, -243.0, 13))
        .add(heat(advice, scale))
        .add(wires(advice.layout()))
        .add(numbers(advice.layout()))
        .add(marker(best.point()))
        .add(legend(advice.goal(), scale).set("transform", "translate(0 262)"))
        .add(label(conditions, 0.0, 314.0, fitted(conditions, 11)).set("fill", "#555"))
}

/// A pixel for each aim.
pub fn heat(advice: &AimAdvice, scale: Scale) -> Image {
    let shade = |value: Option<f64>| value.map_or(SHADES, |value| scale.shade(value));
    let pixels: Vec<u8> = values(advice).map(shade).collect();
    let corner = -f64::from(SIDE) / 2.0;
    bitmap(&pixels, SIDE as u32)
        .set("x", corner)
        .set("y", corner)
        .set("width", SIDE)
        .set("height", SIDE)
}

/// A ring with a dot, in black and white so that it shows on any shade.
pub fn marker(at: Point) -> Group {
    let circle = |radius: f64| {
        Circle::new()
            .set("cx", at.x)
            .set("cy", -at.y)
            .set("r", radius)
    };
    let ring = |colour, width: f64| {
        circle(8.0)
            .set("fill", "none")
            .set("stroke", colour)
            .set("stroke-width", width)
    };
    Group::new()
        .add(ring("white", 4.5))
        .add(ring("black", 2.0))
        .add(circle(1.6).set("fill", "black"))
}

/// The colours from worst to best, 360 wide and centred on the origin.
pub fn legend(goal: Goal, scale: Scale) -> Group {
    let shades: Vec<u8> = (0..SHADES).collect();
    let bar = bitmap(&shades, SHADES.into()).set("preserveAspectRatio", "none");
    let title = format!(
        "{} when aiming there; brighter is better",
        words::measure(goal)
    );
    let legend = Group::new().add(label(&title, 0.0, -12.0, 12)).add(
        bar.set("x", -180)
            .set("y", 0)
            .set("width", 360)
            .set("height", 12),
    );
    [0.0, 0.25, 0.5, 0.75, 1.0]
        .into_iter()
        .fold(legend, |legend, share| {
            let value = words::value(goal, scale.worst + share * (scale.best - scale.worst));
            legend.add(label(&value, 360.0 * share - 180.0, 24.0, 11))
        })
}

/// Row by row from the top, over the square around the aims.
fn values(advice: &AimAdvice) -> impl Iterator<Item = Option<f64>> {
    let span = || -AIM_RADIUS..=AIM_RADIUS;
    span()
        .rev()
        .flat_map(move |y| span().map(move |x| advice.value_at(x, y)))
}

fn bitmap(shades: &[u8], width: u32) -> Image {
    let colour = |shade: u8| colorous::VIRIDIS.eval_rational(shade.into(), SHADES.into());
    let palette = (0..SHADES)
        .map(|shade| colour(shade).into_array())
        .chain([[255; 3]]);
    let opacity = (0..=SHADES).map(|shade| if shade == SHADES { 0 } else { 255 });
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, shades.len() as u32 / width);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.flatten().collect::<Vec<u8>>());
    encoder.set_trns(opacity.collect::<Vec<u8>>());
    (encoder.write_header())
        .and_then(|mut writer| writer.write_image_data(shades))
        .expect("the pixels fill the picture");
    Image::new().set(
        "href",
        format!("data:image/png;base64,{}", STANDARD.encode(bytes)),
    )
}

pub fn wires(layout: &Layout) -> Group {
    let mut radii: Vec<f64> = layout.patches().iter().map(|patch| patch.outer).collect();
    radii.sort_by(f64::total_cmp);
    radii.dedup();
    let mut spokes = Data::new();
    for patch in layout.patches().iter().filter(|patch| !patch.bed.is_bull()) {
        let end = |radius| {
            let at = Point::polar(radius, patch.angle + patch.sweep / 2.0);
            (tenths(at.x), tenths(-at.y))
        };
        spokes = spokes.move_to(end(patch.inner)).line_to(end(patch.outer));
    }
    let wires = Group::new()
        .set("fill", "none")
        .set("stroke", "white")
        .set("stroke-opacity", 0.7)
        .set("stroke-width", 0.7)
        .add(Path::new().set("d", spokes));
    radii.into_iter().fold(wires, |wires, radius| {
        wires.add(Circle::new().set("r", radius))
    })
}

/// Outlined, since the shade behind them may be dark or bright.
pub fn numbers(layout: &Layout) -> Group {
    let group = Group::new()
        .set("fill", "white")
        .set("stroke", INK)
        .set("stroke-width", 2.5)
        .set("stroke-linejoin", "round")
        .set("paint-order", "stroke")
        .set("font-weight", "bold");
    let sweep = std::f64::consts::TAU / layout.numbers().len() as f64;
    (0..)
        .zip(layout.numbers())
        .fold(group, |group, (sector, number)| {
            let at = Point::polar(f64::from(AIM_RADIUS) - 17.0, f64::from(sector) * sweep);
            group.add(label(&number.to_string(), tenths(at.x), tenths(-at.y), 16))
        })
}

/// The font size, up to `most`, at which `text` fits across the picture.
fn fitted(text: &str, most: u32) -> u32 {
    // 480 units hold 960 characters of size 1, as a character is about half as wide as its size.
    (960 / text.chars().count().max(1)).clamp(1, most as usize) as u32
}

/// Centred on (`x`, `y`).
fn label(text: &str, x: f64, y: f64, size: u32) -> Text {
    // XML has no way to write a control character.
    Text::new(text.replace(char::is_control, " "))
        .set("x", x)
        .set("y", y)
        .set("dy", "0.35em")
        .set("font-size", size)
        .set("text-anchor", "middle")
}

fn tenths(length: f64) -> f64 {
    (10.0 * length).round() / 10.0
}
