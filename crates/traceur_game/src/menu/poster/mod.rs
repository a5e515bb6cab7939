//! Shows the open page as a Suprematist poster, which is painted afresh whenever anything changes.

mod brush;
mod interlude;
mod levels;
mod settings;
mod title;

use bevy::prelude::*;
use bevy_traceur::{Inspector, Prompts, draw::Palette};

use self::brush::{Area, Brush, ENDLESS};
use super::{Acting, Menu, Page, gesture::RowNode};
use crate::lettering::CANVAS;

/// The smallest lettering, which is still legible in a window of half the canvas's size.
const SMALL: f32 = 24.0;

pub fn plugin(app: &mut App) {
    let is_stale = resource_changed::<Menu>
        .or_eager(resource_changed::<Prompts>)
        .or_eager(resource_changed::<Inspector>);
    app.add_systems(Update, paint.after(Acting).run_if(is_stale));
}

/// What lasts from one painting to the next.
#[derive(Default)]
struct Easel {
    canvas: Option<Entity>,
    /// The first level in view.
    scroll: usize,
}

fn paint(world: &mut World, mut easel: Local<Easel>) {
    if let Some(canvas) = easel.canvas.take() {
        world.despawn(canvas);
    }
    let menu = world.resource::<Menu>();
    let Some(page) = menu.page().filter(|_| menu.is_in_view(world.resource())) else {
        return;
    };
    let centred = Node {
        position_type: PositionType::Absolute,
        left: percent(50),
        top: percent(50),
        margin: UiRect::px(-CANVAS.x / 2.0, 0.0, -CANVAS.y / 2.0, 0.0),
        ..default()
    };
    let frame = world.spawn((centred, GlobalZIndex(1))).id();
    easel.canvas = Some(frame);
    // The menu is lent out without counting as changed.
    let menu = std::mem::take(world.resource_mut::<Menu>().bypass_change_detection());
    let brush = &mut Brush {
        paints: world.resource::<Palette>().into(),
        world,
        frame,
    };
    match page {
        Page::Title => title::paint(brush, &menu),
        Page::Levels => levels::paint(brush, &menu, &mut easel.scroll),
        Page::Pause => interlude::pause(brush, &menu),
        Page::Results => interlude::results(brush, &menu),
        Page::Settings | Page::Controls => settings::paint(brush, &menu),
    }
    *world.resource_mut::<Menu>().bypass_change_detection() = menu;
}

/// Hides the level.
fn ground(brush: &mut Brush) {
    let whole = [-ENDLESS / 2.0, -ENDLESS / 2.0, ENDLESS, ENDLESS];
    brush.plane(whole, brush.paints.paper);
}

/// The strip that a row lies on, which is of this colour in focus, and the colour to write on it.
fn strip<'a>(
    brush: &'a mut Brush,
    menu: &Menu,
    (row, area): (usize, Area),
    lit: Color,
) -> (Brush<'a>, Color) {
    let (ground, text) = match row == menu.focus() {
        true => (lit, brush.paints.paper),
        false => (Color::NONE, brush.paints.ink),
    };
    (brush.plane(area, ground).tag(RowNode(row)), text)
}

/// Rows that are only words, one below another from the frame's origin.
fn choices(brush: &mut Brush, menu: &Menu, height: f32) {
    const WIDTH: f32 = 400.0;
    for (index, row) in menu.rows.iter().enumerate() {
        let area = [0.0, index as f32 * height, WIDTH, height];
        let (mut strip, colour) = strip(brush, menu, (index, area), brush.paints.red);
        let label = row.label.to_uppercase();
        strip.write([24.0, 0.0, WIDTH, height], &label, 0.64 * height, colour);
    }
}

/// Which keys work the menu, ending at this point.
fn hint(brush: &mut Brush, menu: &Menu, right: f32, middle: f32) {
    let [accept, back] = match brush.world.resource::<Prompts>().gamepad {
        true => ["A", "B"],
        false => ["Enter", "Esc"],
    };
    let text = match menu.trail.len() > 1 {
        true => format!("{accept}: choose    {back}: back"),
        false => format!("{accept}: choose"),
    };
    let area = [right - 400.0, middle - 20.0, 400.0, 40.0];
    brush.write_right(area, &text, SMALL, brush.paints.ink);
}
