//! Settings and controls: two upright columns, under a slanting heading.

use bevy::prelude::*;
use bevy_traceur::Switch;

use super::{Brush, ENDLESS, Menu, Page, SMALL, brush::Paints, ground, hint, strip};
use crate::menu::{
    gesture::DialNode,
    page::{Reading, title},
};

const TOP: f32 = 178.0;
const HEIGHT: f32 = 468.0;
const LEFTS: [f32; 2] = [50.0, 660.0];
const WIDTH: f32 = 570.0;
const PADDING: f32 = 16.0;
/// Where a row's reading begins, and the length of a dial.
const READING: f32 = 230.0;
const DIAL: f32 = 204.0;
/// Where a row's gamepad binding begins.
const GAMEPAD: f32 = 410.0;

pub fn paint(brush: &mut Brush, menu: &Menu) {
    let Paints { ink, red, .. } = brush.paints;
    ground(brush);
    heading(brush, menu.page() == Some(Page::Controls));
    let in_column = menu.rows.len().div_ceil(2);
    let height = (HEIGHT / in_column as f32).floor();
    let size = (height / 2.0).max(SMALL).floor();
    for (index, row) in menu.rows.iter().enumerate() {
        let top = TOP + (index % in_column) as f32 * height;
        let area = [LEFTS[index / in_column], top, WIDTH, height];
        let is_listening = menu.listening.is_some() && index == menu.focus();
        let lit = if is_listening { red } else { ink };
        let (mut strip, colour) = strip(brush, menu, (index, area), lit);
        let from = |left: f32| [left, 0.0, WIDTH - PADDING - left, height];
        strip.write(from(PADDING), &row.label, size, colour);
        let accent = match index == menu.focus() {
            true => strip.paints.yellow,
            false => strip.paints.blue,
        };
        match &row.reading {
            _ if is_listening => strip.write(from(READING), "Press a key or button", size, colour),
            Reading::Word(word) => strip.write_right(from(0.0), word, size, accent),
            Reading::Dial(share, number) => {
                strip.write_right(from(0.0), number, size, accent);
                let area = [READING, 0.0, DIAL, height];
                let mut dial = strip.plane(area, Color::NONE).tag(DialNode(index));
                dial.plane([0.0, height / 2.0 - 2.0, DIAL, 4.0], colour);
                dial.plane([0.0, height / 2.0 - 6.0, share * DIAL, 12.0], accent);
                dial.square([share * DIAL, height / 2.0, 22.0], 45.0, red);
            }
            Reading::Binding(switches) => {
                for (left, switch) in [READING, GAMEPAD].into_iter().zip(switches) {
                    let caption = switch.map_or("–".to_owned(), Switch::caption);
                    strip.write([left, 0.0, WIDTH, height], &caption, size, accent);
                }
            }
            Reading::Nothing | Reading::Best(..) => {}
        }
    }

    let help = match (menu.listening, &menu.remark) {
        (Some(control), _) => format!("Esc or Start leaves {} as it is.", title(control)),
        (_, Some(remark)) => remark.clone(),
        _ => menu.rows[menu.focus()].help.to_owned(),
    };
    brush.plane([-ENDLESS, 658.0, ENDLESS + 900.0, 4.0], ink);
    brush.write([LEFTS[0] + PADDING, 664.0, 850.0, 52.0], &help, SMALL, red);
    hint(brush, menu, 1250.0, 690.0);
}

fn heading(brush: &mut Brush, is_controls: bool) {
    let Paints {
        paper,
        ink,
        red,
        blue,
        yellow,
    } = brush.paints;
    let (name, band, square) = match is_controls {
        true => ("Controls", blue, red),
        false => ("Settings", red, blue),
    };
    brush.disc([1120.0, 20.0, 230.0], yellow);
    let mut slope = brush.tilted(0.0, 62.0, 6.0);
    slope.plane([-ENDLESS, 0.0, ENDLESS + 700.0, 96.0], band);
    slope.headline([56.0, 2.0, 600.0, 96.0], name, 80.0, paper);
    slope.plane([600.0, 104.0, ENDLESS, 16.0], ink);
    slope.plane([780.0, 132.0, 300.0, 4.0], ink);
    slope.square([800.0, 62.0, 44.0], 24.0, square);
    if is_controls {
        for left in LEFTS {
            brush.write(
                [left + READING, TOP - 34.0, WIDTH, 34.0],
                "Keyboard",
                SMALL,
                red,
            );
            brush.write(
                [left + GAMEPAD, TOP - 34.0, WIDTH, 34.0],
                "Gamepad",
                SMALL,
                red,
            );
        }
    }
}
