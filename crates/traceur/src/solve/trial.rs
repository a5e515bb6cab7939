//! Plays a few errands, and notes the states on the way that are worth coming back to.

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};
use traceur_motion::{Event, Mode};

use super::archive::{Archive, place};
use super::cast::Part;
use super::errand::{Errand, Leg};
use super::pilot::{Pilot, top_speed};
use super::run::{Run, mix};

/// How often a trial looks at where it is, in seconds.
const GLANCE_SECONDS: f32 = 0.1;

/// Speeds, as shares of the top running speed, that set one arrival apart from another.
const SPEED_CLASSES: [f32; 4] = [0.5, 1.15, 1.5, 2.2];

/// Losing all its health counts as taking this many seconds longer.
const LIFE_SECONDS: f32 = 60.0;

/// A state on the way.
pub struct Sighting {
    /// How far into its leg it is.
    pub ticks: u32,
    pub feet: Vec3,
    pub stage: u64,
    pub facts: Arc<[u32]>,
    pub kind: u64,
    /// The time from the start, in seconds, and more for any wounds.
    pub cost: f32,
    /// Whether it has left the ground or ridden something on the way.
    pub leapt: bool,
}

impl Sighting {
    pub fn of(run: &Run, parts: &[Part], ticks: u32, leapt: bool) -> Self {
        let player = run.player();
        let character = &player.character;
        let pace = character.velocity.xz().length() / top_speed(&player.tuning);
        let class = SPEED_CLASSES.iter().filter(|&&least| pace > least).count() as u64;
        Self {
            ticks,
            feet: character.position,
            stage: run.stage(),
            facts: run.facts.as_slice().into(),
            kind: mix(
                run.passing(parts),
                2 * class + u64::from(character.ground.is_some()),
            ),
            cost: run.world.tick() as f32 * run.world.dt()
                + LIFE_SECONDS * (1.0 - player.health.share()),
            leapt,
        }
    }
}

#[derive(Default)]
pub struct Outcome {
    pub legs: Vec<(Leg, Vec<Sighting>)>,
    /// Whether the last leg ends at the finish.
    pub finished: bool,
}

/// Whether the player has something to push off from, or has just been thrown.
pub fn has_footing(run: &Run) -> bool {
    let character = run.character();
    let kicked = |event: &crate::Event| matches!(event.motion(), Some(Event::WallJumped { .. }));
    character.ground.is_some()
        || matches!(
            character.mode,
            Mode::WallRunning(_) | Mode::Swimming | Mode::Climbing | Mode::Custom(_)
        )
        || run.world.events().iter().any(kicked)
}

/// Plays the errands that `next` gives, which is shown the run before each.
pub fn play(
    mut run: Run,
    parts: &[Part],
    archive: &Archive,
    mut next: impl FnMut(&Run) -> Option<Errand>,
) -> Outcome {
    let glance = (GLANCE_SECONDS / run.world.dt()).ceil() as u32;
    let (mut outcome, mut leapt) = (Outcome::default(), false);
    run.take_stock(parts);
    let mut last = (run.stage(), place(run.character().position));
    while let Some(errand) = next(&run) {
        let (mut pilot, mut sightings) = (Pilot::new(errand, &run), Vec::new());
        let (mut ticks, mut looked, mut alive) = (0, 0, true);
        let mut input = pilot.input(&run);
        while let Some(given) = input {
            (alive, ticks) = (run.step(given), ticks + 1);
            outcome.finished =
                (run.world.player(run.id)).is_some_and(|player| player.finished.is_some());
            if outcome.finished || !alive {
                break;
            }
            input = pilot.input(&run);
            let footing = has_footing(&run);
            leapt |= run.character().ground.is_none();
            if footing && (input.is_none() || ticks >= looked + glance) {
                looked = ticks;
                run.take_stock(parts);
                let here = (run.stage(), place(run.character().position));
                if std::mem::replace(&mut last, here) != here || input.is_none() {
                    let sighting = Sighting::of(&run, parts, ticks, leapt);
                    sightings.extend(Some(sighting).filter(|sighting| archive.wants(sighting)));
                }
            }
        }
        outcome.legs.push((Leg { errand, ticks }, sightings));
        if outcome.finished || !alive {
            break;
        }
    }
    outcome
}
