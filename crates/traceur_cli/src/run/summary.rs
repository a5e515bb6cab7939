//! What happened in a run.

use std::collections::BTreeMap;
use std::fmt;

use glam::Vec3;
use traceur::combat::Event as Combat;
use traceur::{EventKind, Who};

use crate::pilot::Pilot;
use crate::stream;

pub struct Summary {
    heading: String,
    dt: f32,
    ticks: u64,
    start: Vec3,
    end: Vec3,
    path_metres: f64,
    top_speed: f32,
    highest: f32,
    modes: BTreeMap<&'static str, u64>,
    /// How often each kind of event happened, among mechanisms and props.
    events: BTreeMap<String, u64>,
    deaths: u64,
    kills: u64,
    /// Whether the limit on projectiles has been reported.
    capped: bool,
    finished: Option<u64>,
}

/// The player at one moment, for a plot.
pub struct Sample {
    pub position: Vec3,
    pub speed: f32,
}

impl Sample {
    pub fn of(pilot: &Pilot) -> Self {
        Self {
            position: pilot.character().position,
            speed: pilot.speed(),
        }
    }
}

impl Summary {
    pub fn new(what: &str, pilot: &Pilot) -> Self {
        let start = pilot.character().position;
        Self {
            heading: format!("Played {what} in {}", pilot.world.level().name),
            dt: pilot.world.dt(),
            ticks: 0,
            start,
            end: start,
            path_metres: 0.0,
            top_speed: pilot.speed(),
            highest: start.y,
            modes: BTreeMap::new(),
            events: BTreeMap::new(),
            deaths: 0,
            kills: 0,
            capped: false,
            finished: None,
        }
    }

    /// Takes in the tick that has just run.
    pub fn note(&mut self, pilot: &Pilot) {
        let Sample { position, speed } = Sample::of(pilot);
        self.path_metres += f64::from(self.end.distance(position));
        (self.ticks, self.end) = (self.ticks + 1, position);
        self.top_speed = self.top_speed.max(speed);
        self.highest = self.highest.max(position.y);
        *self.modes.entry(pilot.character().mode.name()).or_default() += 1;
        self.finished = pilot.player().finished;
        for event in pilot.world.events() {
            match &event.kind {
                EventKind::Puzzle(_) | EventKind::Prop(_) => {
                    *self.events.entry(event.kind.name()).or_default() += 1;
                }
                EventKind::Combat(Combat::Died) => match event.who {
                    Who::Enemy(_) => self.kills += 1,
                    _ => self.deaths += 1,
                },
                EventKind::Combat(Combat::ProjectilesCapped { limit, .. }) if !self.capped => {
                    self.capped = true;
                    stream::tell(format_args!(
                        "warning: on tick {}, shots were dropped at the limit of {limit} live projectiles",
                        pilot.world.tick()
                    ));
                }
                _ => {}
            }
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { start, end, .. } = self;
        let time = |ticks: u64| format!("{ticks} ticks, {:.2} s", ticks as f32 * self.dt);
        let finished = self.finished.map(time);
        let events = self.events.iter();
        let events = Vec::from_iter(events.map(|(kind, count)| format!("{kind} {count}")));
        let deaths = match self.kills {
            0 => self.deaths.to_string(),
            kills => format!("{}, and {kills} among the enemies", self.deaths),
        };
        let rows = [
            (
                "finished",
                finished.map_or("no".into(), |time| format!("after {time}")),
            ),
            ("deaths", deaths),
            ("events", events.join(", ")),
            (
                "path",
                format!("{:.1} m, from {start:.2} to {end:.2}", self.path_metres),
            ),
            ("top speed", format!("{:.2} m/s", self.top_speed)),
            ("highest", format!("{:.2} m", self.highest)),
            ("modes", shares(&self.modes)),
        ];
        write!(out, "{}: {}", self.heading, time(self.ticks))?;
        let mut rows = rows.iter().filter(|(_, text)| !text.is_empty());
        rows.try_for_each(|(name, text)| write!(out, "\n  {name:<11}{text}"))
    }
}

/// Each mode's share of the ticks.
pub fn shares(modes: &BTreeMap<&str, u64>) -> String {
    let total = modes.values().sum::<u64>() as f64;
    let shares = modes
        .iter()
        .map(|(mode, &ticks)| format!("{mode} {:.1}%", 100.0 * ticks as f64 / total));
    shares.collect::<Vec<_>>().join(", ")
}
