//! The measurements, as arcs.

use glam::DVec2;

use super::table::metres;
use super::{Combination, Measurements};
use crate::chart::{self, COLOURS, Panel};

const PLOT_HEIGHT: f64 = 260.0;

/// Widens a plot enough to show the far ledge.
const ROOM: DVec2 = DVec2::new(1.06, 1.0);

impl Measurements {
    /// The widest gaps: first the jump with each other move, then the longer combinations.
    pub fn plot(&self) -> String {
        let (simple, combined): (Vec<_>, Vec<_>) = self
            .combinations
            .iter()
            .partition(|found| found.moves.len() <= 2);
        let groups = simple
            .chunks(COLOURS.len())
            .chain(combined.chunks(COLOURS.len()));
        let panels = groups.map(|group| {
            let arc = |found: &Combination| {
                Vec::from_iter(found.flight.iter().map(|feet| feet.as_dvec2()))
            };
            let title = format!("Widest gaps in {}: height of the feet (m)", self.tuning);
            let points = group
                .iter()
                .flat_map(|found| arc(found))
                .map(|point| point * ROOM);
            let mut panel = Panel::round(&title, "distance past the edge (m)", points, PLOT_HEIGHT);
            panel.lines(&Vec::from_iter(group.iter().map(|found| arc(found))));
            for (found, colour) in group.iter().zip(COLOURS) {
                if found.gap.is_finite() {
                    panel.mark(DVec2::X * f64::from(found.gap), colour, "");
                }
            }
            let names = group
                .iter()
                .map(|found| format!("{}: {}", found.name(), metres(found.gap)));
            panel.legend(names.zip(COLOURS));
            panel
        });
        chart::page(&panels.collect::<Vec<_>>())
    }
}
