//! The title: a runner leaps along the bar that bears the game's name.

use super::{Brush, ENDLESS, Menu, brush::Paints, choices, ground, hint};
use crate::session::Session;

const TILT: f32 = 14.0;

pub fn paint(brush: &mut Brush, menu: &Menu) {
    let Paints {
        paper,
        ink,
        red,
        blue,
        yellow,
    } = brush.paints;
    let project = brush.world.resource::<Session>().stage.project.as_ref();
    let title = project.map(|it| it.title.clone()).unwrap_or_default();
    ground(brush);
    brush.disc([420.0, 215.0, 370.0], yellow);
    brush.square([1120.0, 130.0, 170.0], 32.0, red);
    brush.bar([150.0, 760.0, 380.0, 64.0], 52.0, blue);

    let mut slope = brush.tilted(0.0, 560.0, TILT);
    slope.plane([-ENDLESS / 2.0, -70.0, ENDLESS, 170.0], ink);
    slope.headline([400.0, -66.0, 850.0, 170.0], &title, 160.0, paper);
    slope.plane([-ENDLESS, 122.0, ENDLESS + 690.0, 9.0], red);
    slope.plane([60.0, 148.0, 380.0, 4.0], ink);
    for (left, top, length) in [
        (60.0, -330.0, 230.0),
        (130.0, -296.0, 200.0),
        (20.0, -262.0, 170.0),
    ] {
        slope.plane([left, top, length, 7.0], ink);
    }
    slope.plane([800.0, -130.0, 190.0, 26.0], blue);
    slope.plane([880.0, -170.0, 70.0, 14.0], ink);
    choices(&mut slope.tilted(790.0, 118.0, 0.0), menu, 56.0);

    runner(&mut brush.tilted(410.0, 240.0, 0.0));
    hint(brush, menu, 1250.0, 690.0);
}

/// In mid-stride, with its hips at the origin.
fn runner(brush: &mut Brush) {
    let Paints { ink, red, blue, .. } = brush.paints;
    brush.bar([0.0, 0.0, 120.0, 40.0], 222.0, blue);
    brush.bar([-78.0, 82.0, 150.0, 20.0], 176.0, blue);
    brush.bar([60.0, -100.0, 105.0, 16.0], 172.0, ink);
    brush.bar([-40.0, -118.0, 80.0, 12.0], 232.0, ink);
    brush.bar([0.0, 0.0, 140.0, 44.0], 12.0, ink);
    brush.bar([128.0, -36.0, 150.0, 22.0], -42.0, ink);
    brush.bar([-8.0, 14.0, 150.0, 72.0], 58.0, red);
    brush.bar([80.0, -92.0, 90.0, 16.0], -8.0, ink);
    brush.bar([164.0, -76.0, 90.0, 12.0], 48.0, ink);
    brush.disc([102.0, -160.0, 62.0], ink);
}
