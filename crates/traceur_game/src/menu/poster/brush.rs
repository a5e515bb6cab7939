//! Flat shapes and lettering, placed in pixels of the [`CANVAS`](crate::lettering::CANVAS).

use bevy::{prelude::*, text::LineHeight};
use bevy_traceur::draw::Palette;
use traceur::{Hue, level::Medal};

use crate::lettering;

/// Long enough to cross any window.
pub const ENDLESS: f32 = 8000.0;
/// The width of a capital, at most, as a share of its size.
const LETTER: f32 = 0.72;

/// A poster's colours, which are its project's.
#[derive(Clone, Copy)]
pub struct Paints {
    pub paper: Color,
    pub ink: Color,
    pub red: Color,
    pub blue: Color,
    pub yellow: Color,
}

impl From<&Palette> for Paints {
    fn from(palette: &Palette) -> Self {
        Self {
            paper: palette.paper(),
            ink: palette.ink(),
            red: palette.hue(Hue::Red),
            blue: palette.hue(Hue::Blue),
            yellow: palette.hue(Hue::Yellow),
        }
    }
}

/// Left, top, width and height.
pub type Area = [f32; 4];

/// Paints in one node's frame. What is painted later lies on top.
pub struct Brush<'a> {
    pub world: &'a mut World,
    pub frame: Entity,
    pub paints: Paints,
}

fn node([left, top, width, height]: Area) -> Node {
    Node {
        position_type: PositionType::Absolute,
        left: px(left),
        top: px(top),
        width: px(width),
        height: px(height),
        ..default()
    }
}

impl Brush<'_> {
    fn spawn(&mut self, bundle: impl Bundle) -> Brush<'_> {
        let frame = self.world.spawn((bundle, ChildOf(self.frame))).id();
        Brush {
            world: self.world,
            frame,
            paints: self.paints,
        }
    }

    /// A frame with its origin at this point, whose horizontal rises by so many degrees.
    pub fn tilted(&mut self, x: f32, y: f32, degrees: f32) -> Brush<'_> {
        let turn = UiTransform::from_rotation(Rot2::degrees(-degrees));
        self.spawn((node([x, y, 0.0, 0.0]), turn))
    }

    /// A rectangle, and the frame of its top left corner.
    pub fn plane(&mut self, area: Area, colour: Color) -> Brush<'_> {
        self.spawn((node(area), BackgroundColor(colour)))
    }

    /// A rectangle that runs from a point, at an angle.
    pub fn bar(&mut self, [x, y, length, width]: Area, degrees: f32, colour: Color) {
        let mut frame = self.tilted(x, y, degrees);
        frame.plane([0.0, -width / 2.0, length, width], colour);
    }

    pub fn square(&mut self, [x, y, side]: [f32; 3], degrees: f32, colour: Color) {
        let mut frame = self.tilted(x, y, degrees);
        frame.plane([-side / 2.0, -side / 2.0, side, side], colour);
    }

    pub fn disc(&mut self, [x, y, width]: [f32; 3], colour: Color) {
        let round = Node {
            border_radius: BorderRadius::MAX,
            ..node([x - width / 2.0, y - width / 2.0, width, width])
        };
        self.spawn((round, BackgroundColor(colour)));
    }

    /// Each medal has a shape of its own as well as a colour.
    pub fn medal(&mut self, [x, y, width]: [f32; 3], medal: Medal) {
        match medal {
            Medal::Gold => self.disc([x, y, width], self.paints.yellow),
            Medal::Silver => self.square([x, y, 0.84 * width], 0.0, self.paints.blue),
            Medal::Bronze => self.square([x, y, 0.72 * width], 45.0, self.paints.red),
        }
    }

    fn letter(&mut self, area: Area, side: JustifyContent, text: &str, size: f32, colour: Color) {
        let text = (Text::new(text), lettering::bold(size), TextColor(colour));
        let centred = Node {
            align_items: AlignItems::Center,
            justify_content: side,
            ..node(area)
        };
        self.spawn(centred)
            .spawn((text, LineHeight::RelativeToFont(1.15)));
    }

    /// Text from the left of an area, halfway down it. It wraps.
    pub fn write(&mut self, area: Area, text: &str, size: f32, colour: Color) {
        self.letter(area, JustifyContent::Start, text, size, colour);
    }

    /// Text in the middle of an area.
    pub fn write_centred(&mut self, area: Area, text: &str, size: f32, colour: Color) {
        self.letter(area, JustifyContent::Center, text, size, colour);
    }

    /// Text that ends at the right of an area.
    pub fn write_right(&mut self, area: Area, text: &str, size: f32, colour: Color) {
        self.letter(area, JustifyContent::End, text, size, colour);
    }

    /// Capitals, at this size if they fit the area, and otherwise smaller and on two lines at most.
    pub fn headline(&mut self, area: Area, text: &str, size: f32, colour: Color) {
        let one_line = area[2] / (LETTER * text.chars().count() as f32);
        let two_lines = (1.7 * one_line).min(0.42 * area[3]);
        let size = size.min(one_line.max(two_lines));
        self.write(area, &text.to_uppercase(), size.floor(), colour);
    }

    /// Adds to the frame's node.
    pub fn tag(self, tag: impl Bundle) -> Self {
        self.world.entity_mut(self.frame).insert(tag);
        self
    }
}

/// At most so many letters of a designer's name for something.
pub fn shortened(name: &str, letters: usize) -> String {
    match name.chars().count() > letters {
        true => name.chars().take(letters - 1).chain(['…']).collect(),
        false => name.to_owned(),
    }
}
