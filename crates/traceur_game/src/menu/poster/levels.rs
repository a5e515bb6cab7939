//! Level select: each level's best time and medal, and what the one in focus offers.

use traceur::level::Medals;

use super::{
    Brush, ENDLESS, Menu, SMALL,
    brush::{Paints, shortened},
    ground, hint, strip,
};
use crate::{lettering::clock, menu::page::Reading};

const IN_VIEW: usize = 10;
const ROW: f32 = 54.0;
const WIDTH: f32 = 750.0;
/// So many letters fit before the time.
const LONGEST_NAME: usize = 32;
const TILT: f32 = 5.0;

pub fn paint(brush: &mut Brush, menu: &Menu, scroll: &mut usize) {
    let Paints {
        paper,
        ink,
        red,
        blue,
        yellow,
    } = brush.paints;
    let (focus, count) = (menu.focus(), menu.rows.len());
    ground(brush);
    brush.square([150.0, 150.0, 330.0], 18.0, red);
    let mut slope = brush.tilted(0.0, 470.0, 48.0);
    slope.plane([-ENDLESS / 2.0, -60.0, ENDLESS, 120.0], ink);
    slope.headline([100.0, -57.0, 480.0, 120.0], "Levels", 104.0, paper);
    slope.plane([-ENDLESS, 76.0, ENDLESS + 330.0, 22.0], blue);
    slope.plane([250.0, 112.0, 260.0, 5.0], ink);
    slope.square([400.0, -130.0, 54.0], 0.0, yellow);

    *scroll = (*scroll).clamp(focus.saturating_sub(IN_VIEW - 1), focus);
    *scroll = (*scroll).min(count.saturating_sub(IN_VIEW));
    let mut list = brush.tilted(450.0, 124.0, TILT);
    let rows = menu.rows.iter().enumerate().skip(*scroll).take(IN_VIEW);
    for (index, row) in rows {
        let area = [0.0, (index - *scroll) as f32 * ROW, WIDTH, ROW];
        let (mut strip, colour) = strip(&mut list, menu, (index, area), ink);
        let name = shortened(&row.label, LONGEST_NAME);
        strip.write([76.0, 0.0, WIDTH, ROW], &name, 28.0, colour);
        let Reading::Best(time, medal) = row.reading else {
            continue;
        };
        let number = if index == focus { yellow } else { red };
        strip.write_right(
            [0.0, 0.0, 56.0, ROW],
            &(index + 1).to_string(),
            28.0,
            number,
        );
        let time = time.map_or("–".to_owned(), clock);
        strip.write_right([0.0, 0.0, WIDTH - 70.0, ROW], &time, 28.0, colour);
        if let Some(medal) = medal {
            strip.medal([WIDTH - 34.0, ROW / 2.0, 36.0], medal);
        }
    }
    if count > IN_VIEW {
        let each = IN_VIEW as f32 * ROW / count as f32;
        let thumb = [
            WIDTH + 10.0,
            *scroll as f32 * each,
            10.0,
            IN_VIEW as f32 * each,
        ];
        list.plane([WIDTH + 14.0, 0.0, 2.0, IN_VIEW as f32 * ROW], ink);
        list.plane(thumb, red);
    }
    if let Some(level) = menu.shelf.get(focus) {
        offers(&mut brush.tilted(190.0, 540.0, TILT), level.medals);
    }
    hint(brush, menu, 1250.0, 690.0);
}

/// A line for each medal, from the frame's origin down.
pub fn offers(brush: &mut Brush, medals: Medals) {
    let ink = brush.paints.ink;
    for (line, (medal, time)) in medals.offered().enumerate() {
        let top = 44.0 * line as f32;
        brush.medal([16.0, top + 22.0, 32.0], medal);
        brush.write([44.0, top, 200.0, 44.0], medal.name(), SMALL, ink);
        brush.write_right([0.0, top, 240.0, 44.0], &clock(time), SMALL, ink);
    }
}
