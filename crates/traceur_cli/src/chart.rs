//! Just enough SVG for plots: a page of panels, each with two labelled axes.

use glam::{DVec2, dvec2};

pub const PAGE_WIDTH: f64 = 960.0;

/// Line colours that differ in lightness as well as hue.
pub const COLOURS: [&str; 8] = [
    "#d7261e", "#1b4fa0", "#e8a200", "#111111", "#2a9d6f", "#b45ac0", "#56b4e9", "#8a5a2b",
];

/// Room for the title and the axes' numbers: left and top, then right and bottom.
const MARGINS: [DVec2; 2] = [dvec2(64.0, 36.0), dvec2(24.0, 44.0)];

/// The least distance between an axis's numbers, across and down.
const LABEL_SPACING: DVec2 = dvec2(60.0, 28.0);

const LEGEND_ROW: f64 = 18.0;

/// The length of a stripe. Each line's gaps are wider than the last one's, so those beneath show through.
const DASH: usize = 8;
const DASH_WIDENING: usize = 7;

/// A longer line is thinned to this many points, which is several a pixel.
const LINE_POINTS: usize = 8000;

/// One plot. Its methods take data coordinates; lengths and constants are pixels.
pub struct Panel {
    /// The data at the top left and bottom right corners.
    corners: [DVec2; 2],
    size: DVec2,
    legend_height: f64,
    axes: String,
    drawing: String,
}

impl Panel {
    /// The width of the area that holds data.
    pub const WIDTH: f64 = PAGE_WIDTH - MARGINS[0].x - MARGINS[1].x;

    pub fn new(title: &str, across: &str, corners: [DVec2; 2], height: f64) -> Self {
        let size = dvec2(Self::WIDTH, height);
        let mut panel = Self {
            corners,
            size,
            legend_height: 0.0,
            axes: String::new(),
            drawing: String::new(),
        };
        panel.axes += &text(dvec2(0.0, -10.0), r#"font-weight="bold""#, title);
        panel.axes += &text(size + dvec2(0.0, 34.0), r#"text-anchor="end""#, across);
        for axis in 0..2 {
            let most = size[axis] / LABEL_SPACING[axis];
            for (value, label) in round_numbers(corners.map(|corner| corner[axis]), most) {
                let at = panel.pixel(DVec2::splat(value));
                let (line, place, anchor) = match axis {
                    0 => (
                        format!("M{:.1} 0V{height}", at.x),
                        dvec2(at.x, height + 16.0),
                        "middle",
                    ),
                    _ => (
                        format!("M0 {:.1}H{}", at.y, size.x),
                        dvec2(-6.0, at.y + 4.0),
                        "end",
                    ),
                };
                panel.axes +=
                    &format!(r##"<path d="{line}" stroke="#000" stroke-opacity="0.1"/>"##);
                panel.axes += &text(place, &format!(r#"text-anchor="{anchor}""#), &label);
            }
        }
        panel
    }

    /// A panel that fits `points`, with greater values higher up.
    pub fn round(
        title: &str,
        across: &str,
        points: impl Iterator<Item = DVec2>,
        height: f64,
    ) -> Self {
        let [least, most] = extent(points);
        let padding = dvec2(0.0, ((most.y - least.y) * 0.08).max(0.1));
        let (least, most) = (least - padding, most.max(least + 0.01) + padding);
        Self::new(
            title,
            across,
            [dvec2(least.x, most.y), dvec2(most.x, least.y)],
            height,
        )
    }

    pub fn line(&mut self, points: &[DVec2], colour: &str) {
        self.dashes(points, colour, 0);
    }

    /// Lines in [`COLOURS`], which are striped with each other's where they coincide.
    pub fn lines(&mut self, lines: &[Vec<DVec2>]) {
        for widening in [0, DASH_WIDENING] {
            for (index, (points, colour)) in lines.iter().zip(COLOURS).enumerate() {
                self.dashes(points, colour, index * widening);
            }
        }
    }

    fn dashes(&mut self, points: &[DVec2], colour: &str, gap: usize) {
        let thinned = points
            .iter()
            .step_by(points.len() / LINE_POINTS + 1)
            .chain(points.last());
        let dashes = if gap == 0 {
            String::new()
        } else {
            format!(r#" stroke-dasharray="{DASH} {gap}""#)
        };
        let style = format!(r#"fill="none" stroke="{colour}" stroke-width="2"{dashes}"#);
        self.shapes([thinned.copied()], &style);
    }

    /// Several outlines as one SVG path, so that no seam shows where they touch.
    pub fn shapes(
        &mut self,
        outlines: impl IntoIterator<Item = impl IntoIterator<Item = DVec2>>,
        style: &str,
    ) {
        let mut path = String::new();
        for outline in outlines {
            for (index, point) in outline.into_iter().enumerate() {
                let (verb, at) = (if index == 0 { 'M' } else { 'L' }, self.pixel(point));
                path += &format!("{verb}{:.1} {:.1}", at.x, at.y);
            }
        }
        self.drawing += &format!("<path d=\"{path}\" stroke-linejoin=\"round\" {style}/>\n");
    }

    /// A dot with a name beside it.
    pub fn mark(&mut self, point: DVec2, colour: &str, name: &str) {
        let at = self.pixel(point);
        self.drawing += &format!(
            r#"<circle cx="{:.1}" cy="{:.1}" r="4" fill="{colour}"/>"#,
            at.x, at.y
        );
        self.drawing += &text(at + dvec2(8.0, 4.0), "", name);
    }

    /// Names colours, in two columns under the plot.
    pub fn legend<'a>(&mut self, entries: impl IntoIterator<Item = (String, &'a str)>) {
        for (index, (name, colour)) in entries.into_iter().enumerate() {
            self.legend_height = LEGEND_ROW * (index / 2 + 1) as f64;
            let at = dvec2(
                self.size.x / 2.0 * (index % 2) as f64,
                self.size.y + MARGINS[1].y + self.legend_height - 8.0,
            );
            self.axes += &format!(
                r#"<path d="M{} {}h18" stroke="{colour}" stroke-width="3"/>"#,
                at.x,
                at.y - 4.0
            );
            self.axes += &text(at + dvec2(24.0, 0.0), "", &name);
        }
    }

    fn pixel(&self, point: DVec2) -> DVec2 {
        (point - self.corners[0]) / (self.corners[1] - self.corners[0]) * self.size
    }
}

/// An SVG document with `panels` one above another.
pub fn page(panels: &[Panel]) -> String {
    let (mut body, mut top) = (String::new(), 0.0);
    for Panel {
        size,
        legend_height,
        axes,
        drawing,
        ..
    } in panels
    {
        top += MARGINS[0].y;
        let size_attributes = format!(r#"width="{}" height="{}""#, size.x, size.y);
        body += &format!(
            "<g transform=\"translate({} {top})\">\n<svg {size_attributes}>\n{drawing}</svg>\n\
             {axes}<rect {size_attributes} fill=\"none\" stroke=\"#111\"/>\n</g>\n",
            MARGINS[0].x
        );
        top += size.y + MARGINS[1].y + legend_height;
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{PAGE_WIDTH}\" height=\"{top}\" \
         viewBox=\"0 0 {PAGE_WIDTH} {top}\" font-family=\"sans-serif\" font-size=\"13\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{body}</svg>\n"
    )
}

/// The least and the greatest corner of the box round `points`.
pub fn extent(points: impl Iterator<Item = DVec2>) -> [DVec2; 2] {
    let nothing = [DVec2::INFINITY, DVec2::NEG_INFINITY];
    points.fold(nothing, |[least, most], point| {
        [least.min(point), most.max(point)]
    })
}

fn text(at: DVec2, style: &str, words: &str) -> String {
    let forbidden = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    let words = words
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(forbidden, " ");
    format!(
        "<text x=\"{:.1}\" y=\"{:.1}\" {style}>{words}</text>\n",
        at.x, at.y
    )
}

/// At most about `most` multiples of 1, 2 or 5 times a power of ten between `ends`, with their labels.
fn round_numbers([from, to]: [f64; 2], most: f64) -> impl Iterator<Item = (f64, String)> {
    let least_step = (to - from).abs() / most;
    let power = 10_f64.powf(least_step.log10().floor());
    let steps = [1.0, 2.0, 5.0].map(|digit| digit * power);
    let step = steps
        .into_iter()
        .find(|&step| step >= least_step)
        .unwrap_or(10.0 * power);
    let decimals = (-step.log10()).ceil() as usize;
    let multiples = (from.min(to) / step).ceil() as i64..=(from.max(to) / step).floor() as i64;
    multiples
        .map(move |multiple| multiple as f64 * step)
        .map(move |value| (value, format!("{value:.decimals$}")))
}
