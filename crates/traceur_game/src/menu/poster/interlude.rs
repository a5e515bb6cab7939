//! Pause and results, on a sheet that leaves the level in sight beside it.

use traceur::level::Medal;

use super::{
    Brush, ENDLESS, Menu, SMALL,
    brush::{Paints, shortened},
    choices,
    levels::offers,
};
use crate::{
    lettering::clock,
    runs::{Runs, Verdict},
    session::Session,
};

const TILT: f32 = 10.0;

/// The sheet, this wide, with the level's name over a black band. Gives the frame of the band.
fn sheet<'a>(brush: &'a mut Brush, width: f32) -> Brush<'a> {
    let Paints {
        paper, ink, blue, ..
    } = brush.paints;
    let name = shortened(&brush.world.resource::<Session>().stage.level.name, 32);
    let mut slope = brush.tilted(40.0, 170.0, TILT);
    slope.plane([-ENDLESS, -ENDLESS / 2.0, ENDLESS + width, ENDLESS], paper);
    slope.plane([width, -ENDLESS / 2.0, 12.0, ENDLESS], ink);
    slope.plane([width - 30.0, 330.0, 72.0, ENDLESS], blue);
    slope.write([44.0, -56.0, width, 50.0], &name, 28.0, ink);
    slope.plane([-ENDLESS, 0.0, ENDLESS + width + 110.0, 124.0], ink);
    slope
}

pub fn pause(brush: &mut Brush, menu: &Menu) {
    let Paints {
        paper, red, yellow, ..
    } = brush.paints;
    let mut slope = sheet(brush, 500.0);
    slope.headline([40.0, 3.0, 480.0, 124.0], "Pause", 104.0, paper);
    slope.plane([490.0, -26.0, 30.0, 176.0], yellow);
    slope.plane([540.0, -10.0, 30.0, 176.0], red);
    choices(&mut slope.tilted(20.0, 150.0, 0.0), menu, 58.0);
}

pub fn results(brush: &mut Brush, menu: &Menu) {
    let Paints {
        paper, ink, red, ..
    } = brush.paints;
    let Some((seconds, verdict)) = brush.world.resource::<Runs>().result else {
        return;
    };
    let medals = brush
        .world
        .resource::<Session>()
        .stage
        .level
        .settings
        .medals;
    let (remark, colour) = match verdict {
        Verdict::Uncounted => ("This run does not count".to_owned(), ink),
        Verdict::First => ("Your first finish".to_owned(), red),
        Verdict::Against(best) if seconds < best => {
            (format!("Your best, by {:.2} s", best - seconds), red)
        }
        Verdict::Against(best) => (format!("Your best is {}", clock(best)), ink),
    };
    let mut slope = sheet(brush, 760.0);
    slope.write([40.0, 3.0, 700.0, 124.0], &clock(seconds), 104.0, paper);
    slope.write([44.0, 134.0, 500.0, 50.0], &remark, 32.0, colour);
    if let Some(medal) = medals
        .earned(seconds)
        .filter(|_| verdict != Verdict::Uncounted)
    {
        slope.medal([640.0, 90.0, 270.0], medal);
        let name = medal.name().to_uppercase();
        let colour = if medal == Medal::Gold { ink } else { paper };
        slope.write_centred([490.0, 60.0, 300.0, 64.0], &name, 2.0 * SMALL, colour);
    }
    offers(&mut slope.tilted(460.0, 300.0, 0.0), medals);
    choices(&mut slope.tilted(20.0, 220.0, 0.0), menu, 58.0);
}
