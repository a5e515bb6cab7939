//! What a soak found.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use glam::Vec3;
use serde::Serialize;
use traceur::motion::{Buttons, Input};

use crate::judge::Verdict;

/// How many findings are kept of faults, and of falls. The counts include the rest.
const KEPT: usize = 1000;

/// How many of those a person is shown.
const SHOWN_FAULTS: usize = 10;
const SHOWN_FALLS: usize = 3;

#[derive(Default, Serialize)]
pub struct Report {
    pub character_ticks: u64,
    pub penetrations: u64,
    pub tunnels: u64,
    pub stalls: u64,
    pub fell_out: u64,
    pub ns_per_character_tick: f64,
    #[serde(skip)]
    pub stepping: Duration,
    /// How many spots bots were started from.
    pub places: usize,
    pub metres: f64,
    pub top_speed: f32,
    /// Ticks spent on or against a solid that was moving.
    pub mover_ticks: u64,
    /// Ticks in which a mover pressed a bot against something.
    pub crushes: u64,
    pub teleports: u64,
    pub respawns: u64,
    /// Ticks spent in each mode.
    pub modes: BTreeMap<&'static str, u64>,
    pub faults: Vec<Finding>,
    pub falls: Vec<Finding>,
}

/// One bad tick, with what is needed to set it up again.
#[derive(Serialize)]
pub struct Finding {
    #[serde(flatten)]
    pub verdict: Verdict,
    pub character: u32,
    pub tick: u64,
    /// Where the tick ended; for a fall, the last ground that was stood on.
    pub position: Vec3,
    pub before: State,
    pub input: ScriptLine,
    /// The feet of the other character in its world, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rival: Option<Vec3>,
}

/// A character between ticks.
#[derive(Serialize)]
pub struct State {
    pub position: Vec3,
    pub velocity: Vec3,
    pub mode: &'static str,
    pub height: f32,
}

/// An input as a script would give it.
#[derive(Serialize)]
pub struct ScriptLine {
    forward: f32,
    right: f32,
    yaw: f32,
    pitch: f32,
    hold: Vec<&'static str>,
}

impl From<Input> for ScriptLine {
    fn from(input: Input) -> Self {
        let held = Buttons::NAMED
            .into_iter()
            .filter(|named| input.buttons.contains(named.1));
        Self {
            forward: input.forward,
            right: input.right,
            yaw: input.yaw.to_degrees(),
            pitch: input.pitch.to_degrees(),
            hold: held.map(|named| named.0).collect(),
        }
    }
}

impl Report {
    pub fn has_faults(&self) -> bool {
        !self.faults.is_empty()
    }

    pub fn note(&mut self, finding: Finding) {
        let (count, list) = match finding.verdict {
            Verdict::Penetration { .. } | Verdict::Inside => {
                (&mut self.penetrations, &mut self.faults)
            }
            Verdict::Tunnel => (&mut self.tunnels, &mut self.faults),
            Verdict::Stall => (&mut self.stalls, &mut self.faults),
            Verdict::FellOut => (&mut self.fell_out, &mut self.falls),
        };
        *count += 1;
        if list.len() < KEPT {
            list.push(finding);
        }
    }

    pub fn merge(mut self, other: Self) -> Self {
        self.character_ticks += other.character_ticks;
        self.penetrations += other.penetrations;
        self.tunnels += other.tunnels;
        self.stalls += other.stalls;
        self.fell_out += other.fell_out;
        self.mover_ticks += other.mover_ticks;
        self.crushes += other.crushes;
        self.teleports += other.teleports;
        self.respawns += other.respawns;
        self.stepping += other.stepping;
        self.ns_per_character_tick = self.stepping.as_nanos() as f64 / self.character_ticks as f64;
        self.metres += other.metres;
        self.top_speed = self.top_speed.max(other.top_speed);
        for (mode, ticks) in other.modes {
            *self.modes.entry(mode).or_default() += ticks;
        }
        for (list, more) in [
            (&mut self.faults, other.faults),
            (&mut self.falls, other.falls),
        ] {
            list.extend(more.into_iter().take(KEPT - list.len()));
        }
        self
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for finding in self.faults.iter().take(SHOWN_FAULTS) {
            writeln!(out, "{finding}")?;
        }
        let Self {
            character_ticks,
            places,
            top_speed,
            ns_per_character_tick,
            ..
        } = self;
        writeln!(
            out,
            "{character_ticks} character-ticks from {places} places, {ns_per_character_tick:.0} ns each"
        )?;
        writeln!(
            out,
            "  covered       {:.1} km, at up to {top_speed:.1} m/s",
            self.metres / 1000.0
        )?;
        writeln!(out, "  modes         {}", crate::run::shares(&self.modes))?;
        writeln!(
            out,
            "  met           movers for {} ticks, {} crushes, {} teleports, {} respawns",
            self.mover_ticks, self.crushes, self.teleports, self.respawns
        )?;
        writeln!(out, "  penetrations  {}", self.penetrations)?;
        writeln!(out, "  tunnels       {}", self.tunnels)?;
        writeln!(out, "  stalls        {}", self.stalls)?;
        write!(out, "  fell out      {}", self.fell_out)?;
        let mut falls = self.falls.iter().take(SHOWN_FALLS);
        falls.try_for_each(|fall| write!(out, ", from {:.1}", fall.position))
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            verdict,
            character,
            tick,
            position,
            before,
            input,
            rival,
        } = self;
        let what = match verdict {
            Verdict::Penetration { depth } => &format!("penetration of {depth:.3} m"),
            Verdict::Inside => "inside a solid",
            Verdict::Tunnel => "tunnel",
            Verdict::Stall => "stall",
            Verdict::FellOut => "fell out",
        };
        let State {
            position: from,
            velocity,
            mode,
            height,
        } = before;
        writeln!(
            out,
            "{what} at {position}: character {character}, tick {tick}"
        )?;
        writeln!(
            out,
            "  before: {mode} at {from}, velocity {velocity}, height {height}"
        )?;
        rival.map_or(Ok(()), |rival| writeln!(out, "  rival: at {rival}"))?;
        write!(
            out,
            "  input: {}",
            serde_json::to_string(input).unwrap_or_default()
        )
    }
}
