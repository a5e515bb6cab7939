//! What a search found, as a plot.

use glam::{DVec2, Vec3, dvec2};
use traceur::solve::Report;
use traceur::{Thing, World};

use super::finishes;
use crate::chart::{self, COLOURS};
use crate::run::plot::{self, plan};

/// The most places that a plot shows.
const PLOTTED_PLACES: usize = 30_000;

/// The level from above, with a dot for each place reached.
pub fn picture(world: &World, report: &Report) -> String {
    let goals: Vec<Vec3> = finishes(world).map(Thing::centre).collect();
    let mut panel = plot::floors(
        world.level(),
        &[&report.reached[..], &report.path, &goals].concat(),
    );
    let shown = report
        .reached
        .iter()
        .step_by(report.reached.len() / PLOTTED_PLACES + 1);
    let dots = shown.map(|&feet| [plan(feet), plan(feet) + dvec2(0.01, 0.0)]);
    let style = format!(
        r#"stroke="{}" stroke-width="3" stroke-linecap="round" opacity="0.6""#,
        COLOURS[2]
    );
    panel.shapes(dots, &style);
    let path: Vec<DVec2> = report.path.iter().copied().map(plan).collect();
    panel.line(&path, COLOURS[0]);
    panel.mark(plan(report.reached[0]), COLOURS[1], "start");
    for goal in goals {
        panel.mark(plan(goal), COLOURS[1], "finish");
    }
    if let Some((feet, metres)) = report.progress.closest.filter(|_| report.route.is_none()) {
        panel.mark(plan(feet), COLOURS[3], &format!("closest: {metres:.1} m"));
    }
    let way = if report.route.is_some() {
        "route"
    } else {
        "way to the closest place"
    };
    panel.legend([
        (way.to_owned(), COLOURS[0]),
        ("reached".to_owned(), COLOURS[2]),
    ]);
    chart::page(&[panel])
}
