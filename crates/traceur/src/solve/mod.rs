//! Searches the real simulation for inputs that finish a level.
//!
//! ```
//! use std::ops::ControlFlow;
//! use std::sync::Arc;
//! use traceur::motion::Tuning;
//! use traceur::solve::{Settings, solve};
//! use traceur::{World, level::Level};
//!
//! let text = "
//!     start = { at = [0, 0, 0] }
//!     box = [{ at = [0, -1, 0], size = [8, 1, 8] }, { at = [0, -1, -12], size = [8, 1, 8] }]
//!     finish = [{ at = [0, 0, -14] }]";
//! let level = Arc::new(Level::from_bytes("gap.toml", text.as_bytes())?);
//! let mut world = World::new(level.clone(), 60.0);
//! let player = world.spawn_player(Arc::new(Tuning::preset("momentum").unwrap()), level.start.position, 0.0);
//!
//! let report = solve(&world, player, Settings::default(), |_| ControlFlow::Continue(()));
//! for input in report.route.unwrap() {
//!     world.step(&[(player, input)]);
//! }
//! assert!(world.player(player).unwrap().finished.is_some());
//! # Ok::<(), traceur::motion::file::FileError>(())
//! ```

mod archive;
mod cast;
mod choice;
mod errand;
mod pilot;
mod plan;
mod run;
mod search;
mod shorten;
mod trial;

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use glam::Vec3;
use traceur_motion::Input;

use self::errand::Leg;
use self::pilot::Pilot;
use self::run::Run;
use self::search::Search;
use self::shorten::Shortener;
use crate::{PlayerId, Thing, World};

/// What decides a search, with the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// The same seed and budget give the same result on any number of threads.
    pub seed: u64,
    /// The budget, in simulated ticks. The round that passes it is the last.
    pub ticks: u64,
    /// Whether to shorten the first route that is found, with what is left of the budget.
    pub shorten: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            seed: 0,
            ticks: 100_000_000,
            shorten: true,
        }
    }
}

/// How far a search has got.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    /// How many ticks it has simulated.
    pub ticks: u64,
    /// How many places it has stood in, each two metres square.
    pub places: usize,
    /// How many states of the doors, switches, keys and colours it has met.
    pub stages: usize,
    /// Of those places the nearest to a finish, and how many metres from it that is.
    pub closest: Option<(Vec3, f32)>,
    /// The length in ticks of the first route and of the best, once there is one.
    pub route: Option<[u32; 2]>,
}

/// What a search found.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// Inputs that finish the level on their last tick. `None` does not show that there are none.
    pub route: Option<Vec<Input>>,
    /// The feet after each tick of the route or, without one, of the way to the closest place.
    pub path: Vec<Vec3>,
    /// A point in each place that it stood in.
    pub reached: Vec<Vec3>,
    /// How far it got.
    pub progress: Progress,
}

/// Searches for inputs that take `player` to a finish. `watch` is called many times a second, from
/// any thread, and may end the search. A world with no finish, or without that player, is not searched.
pub fn solve(
    world: &World,
    player: PlayerId,
    settings: Settings,
    watch: impl FnMut(&Progress) -> ControlFlow<()> + Send,
) -> Report {
    let parts = cast::cast(world);
    let finishes = parts.iter().filter(|part| part.is_finish);
    let finishes: Vec<_> = finishes.filter_map(|part| world.thing(part.id)).collect();
    let mut report = Report::default();
    if finishes.is_empty() || world.player(player).is_none() {
        return report;
    }
    let watch = Mutex::new(watch);
    let see = |progress: &Progress| watch.lock().unwrap_or_else(PoisonError::into_inner)(progress);
    let watch = |progress: &Progress| match see(progress) {
        _ if progress.ticks >= settings.ticks => ControlFlow::Break(()),
        flow => flow,
    };
    let (mut run, progress) = (
        Run::new(world.clone(), player, &parts),
        &mut report.progress,
    );

    let (mut search, mut closest) = (Search::new(&run, &parts, settings.seed), 0);
    let found = loop {
        let found = search.round(&|| see(progress).is_continue());
        closest = progress.follow(&search, &finishes).unwrap_or(closest);
        if found.is_some() || watch(progress).is_break() {
            break found;
        }
    };
    report.reached = search.archive.sites.iter().map(|site| site.feet).collect();
    let nearest = search.archive.route_to_site(closest);
    drop(search);

    let legs = found.map_or(nearest, |route| {
        progress.route = Some([length(&route); 2]);
        let (start, parts, seed) = (&run, &parts[..], settings.seed);
        if settings.shorten {
            Shortener { start, parts, seed }.shorten(route, progress, watch)
        } else {
            route
        }
    });
    let mut inputs = Vec::new();
    for leg in &legs {
        Pilot::repeat(leg, &mut run, |input, run| {
            inputs.push(input);
            report.path.push(run.character().position);
        });
    }
    report.route = run.player().finished.map(|_| inputs);
    report
}

impl Progress {
    /// Catches up with a search. Returns the site that is now the closest, if that is a new one.
    fn follow(&mut self, search: &Search, finishes: &[&Thing]) -> Option<usize> {
        let (archive, mut closest) = (&search.archive, None);
        for (at, site) in archive.sites.iter().enumerate().skip(self.places) {
            for finish in finishes {
                let (local, bounds) = (
                    finish.pose().inverse().apply(site.feet),
                    finish.entity().bounds(),
                );
                let metres = local.distance(local.clamp(bounds.min, bounds.max));
                if self.closest.is_none_or(|(_, least)| metres < least) {
                    (self.closest, closest) = (Some((site.feet, metres)), Some(at));
                }
            }
        }
        (self.ticks, self.places, self.stages) =
            (search.ticks, archive.sites.len(), archive.stages.len());
        closest
    }
}

fn length(route: &[Leg]) -> u32 {
    route.iter().map(|leg| leg.ticks).sum()
}
