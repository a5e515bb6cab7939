//! Mechanisms, each on a floor with a player who stands at the origin and faces −Z.

mod colours;
mod doors;
mod platforms;
mod signals;
mod switches;
mod viewpoints;
mod volumes;

use traceur::glam::Vec3;
use traceur::mechanism::Signal;
use traceur::{Thing, ThingId};

use crate::fixture::{FLOOR, Play, level};

const RATES: [f32; 4] = [30.0, 60.0, 144.0, 240.0];

/// The same scene at each tick rate.
fn at_every_rate(tables: &str) -> impl Iterator<Item = Play> {
    let level = level(&format!("{FLOOR}{tables}"));
    RATES
        .into_iter()
        .map(move |rate| Play::new(level.clone(), "momentum", rate))
}

impl Play {
    fn first(&self, class: &str) -> (ThingId, &Thing) {
        let mut things = self.world.things();
        let found = things.find(|(_, thing)| thing.entity().class() == class);
        found.unwrap_or_else(|| panic!("there is no {class}"))
    }

    /// How far the first of a class is from where it began.
    fn offset(&self, class: &str) -> Vec3 {
        let (_, thing) = self.first(class);
        thing.pose().translation - thing.entity().pose.translation
    }

    /// Sends a signal, and runs the tick in which things hear it.
    fn send(&mut self, name: &str, signal: Signal) -> &mut Self {
        self.world.signal(name, signal);
        self.wait(self.world.dt())
    }
}

#[track_caller]
fn assert_near(found: Vec3, expected: impl Into<Vec3>, tolerance: f32) {
    let expected = expected.into();
    assert!(
        found.distance(expected) <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}
