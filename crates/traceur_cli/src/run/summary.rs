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
    /// The start, then one after each tick.
    pub samples: Vec<Sample>,
    modes: BTreeMap<&'static str, u64>,
    /// How often each kind of event happened, among mechanisms and props.
    events: BTreeMap<String, u64>,
    deaths: u64,
    kills: u64,
    /// Whether the limit on projectiles has been reported.
    capped: bool,
    finished: Option<u64>,
}

pub struct Sample {
    pub position: Vec3,
    pub speed: f32,
}

impl Sample {
    fn of(pilot: &Pilot) -> Self {
        Self {
            position: pilot.character().position,
            speed: pilot.speed(),
        }
    }
}

impl Summary {
    pub fn new(what: &str, pilot: &Pilot) -> Self {
        Self {
            heading: format!("Played {what} in {}", pilot.world.level().name),
            dt: pilot.world.dt(),
            samples: vec![Sample::of(pilot)],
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
        self.samples.push(Sample::of(pilot));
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
        let samples = &self.samples;
        let ticks = samples.len() - 1;
        let time = |ticks: f32| format!("{ticks} ticks, {:.2} s", ticks * self.dt);
        let legs = samples.windows(2);
        let legs = legs.map(|pair| f64::from(pair[0].position.distance(pair[1].position)));
        let (start, end) = (samples[0].position, samples[ticks].position);
        let greatest =
            |value: fn(&Sample) -> f32| samples.iter().map(value).fold(f32::MIN, f32::max);
        let finished = self.finished.map(|ticks| time(ticks as f32));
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
                format!("{:.1} m, from {start:.2} to {end:.2}", legs.sum::<f64>()),
            ),
            (
                "top speed",
                format!("{:.2} m/s", greatest(|sample| sample.speed)),
            ),
            (
                "highest",
                format!("{:.2} m", greatest(|sample| sample.position.y)),
            ),
            ("modes", shares(&self.modes)),
        ];
        write!(out, "{}: {}", self.heading, time(ticks as f32))?;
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
