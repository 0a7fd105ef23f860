//! The few SVG elements that a plot is made of.

use alloc::format;
use alloc::string::String;
use base64::prelude::{BASE64_STANDARD, Engine};

const STYLE: &str = "text{font:12px sans-serif;fill:#444}.title{font-size:18px;font-weight:bold;fill:#111}\
.heading{font-size:13px;font-weight:bold;fill:#111}.middle{text-anchor:middle}.end{text-anchor:end}\
path{fill:none;stroke-linejoin:round;stroke-linecap:round}";

#[derive(Clone, Copy)]
pub(super) struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Rect {
    pub fn right(self) -> f64 {
        self.x + self.width
    }

    pub fn bottom(self) -> f64 {
        self.y + self.height
    }

    fn attributes(self) -> String {
        format!(r#"x="{:.1}" y="{:.1}" width="{:.1}" height="{:.1}""#, self.x, self.y, self.width, self.height)
    }
}

#[derive(Default)]
pub(super) struct Svg(String);

impl Svg {
    pub fn text(&mut self, [x, y]: [f64; 2], class: &str, text: &str) {
        if text.is_empty() {
            return;
        }
        self.0 += &format!("<text x=\"{x:.1}\" y=\"{y:.1}\" class=\"{class}\">{}</text>\n", escaped(text));
    }

    /// A line through points, each with whether it is joined to the one before.
    pub fn line(&mut self, points: impl IntoIterator<Item = ([f64; 2], bool)>, colour: &str, width: f64, opacity: f64) {
        self.0 += &format!(r#"<path stroke="{colour}" stroke-width="{width}" stroke-opacity="{opacity}" d=""#);
        let mut previous = String::new();
        for ([x, y], joined) in points {
            let point = format!("{x:.1} {y:.1}");
            if point != previous {
                self.0.push(if joined && !previous.is_empty() { 'L' } else { 'M' });
                self.0 += &point;
                previous = point;
            }
        }
        self.0 += "\"/>\n";
    }

    pub fn dot(&mut self, [x, y]: [f64; 2], radius: f64, fill: &str, stroke: &str) {
        self.0 += &format!(
            "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius}\" fill=\"{fill}\" stroke=\"{stroke}\" stroke-width=\"1.5\"/>\n"
        );
    }

    pub fn rect(&mut self, rect: Rect, fill: &str, stroke: &str) {
        self.0 += &format!("<rect {} fill=\"{fill}\" stroke=\"{stroke}\"/>\n", rect.attributes());
    }

    pub fn image(&mut self, rect: Rect, png: &[u8]) {
        self.0 += &format!(r#"<image {} preserveAspectRatio="none" href="data:image/png;base64,"#, rect.attributes());
        BASE64_STANDARD.encode_string(png, &mut self.0);
        self.0 += "\"/>\n";
    }

    pub fn finish(self, title: &str, width: f64, height: f64) -> String {
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height:.0}\" \
             viewBox=\"0 0 {width} {height:.0}\">\n<title>{}</title>\n<style>{STYLE}</style>\n\
             <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}</svg>\n",
            escaped(title),
            self.0
        )
    }
}

/// XML 1.0 has no way to write most control characters, so those are replaced.
fn escaped(text: &str) -> String {
    let unwritable = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(unwritable, "\u{fffd}")
}
