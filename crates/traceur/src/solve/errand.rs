//! What the search tries: somewhere to go, a manner of going, and something to do there.

use glam::Vec3;
use rand::RngExt;
use rand_pcg::Pcg32;
use traceur_motion::{Buttons, Tuning};

use crate::ThingId;
use crate::enemy::EnemyId;

/// A few seconds of play. It steers by what happens, so it is worth trying from other starts too.
#[derive(Clone, Copy, Debug)]
pub struct Errand {
    /// Where the feet are to go.
    pub aim: Vec3,
    /// Whether to walk the navmesh as far toward the aim as it goes.
    pub by_mesh: bool,
    pub manner: Manner,
    pub deed: Deed,
    /// How long to wait before setting off, in seconds.
    pub delay: f32,
    /// How long to go straight for the aim before giving up, in seconds.
    pub patience: f32,
}

/// What to do on the way or at the end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Deed {
    Nothing,
    /// Interact with a thing, at this point in its own frame, once it is in reach.
    Use(ThingId, Vec3),
    /// Attack it there, once it is in sight.
    Shoot(ThingId, Vec3),
    /// Fight an enemy, once it is in sight within this many metres.
    Fight(EnemyId, f32),
    /// Stop, and look this way.
    Gaze(Vec3),
    /// Stop this many metres short, look this many radians up, and let go with this button.
    Drop(f32, f32, Buttons),
    /// Stop, and stay while the floor moves.
    Ride,
}

/// When to leave the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TakeOff {
    /// Walk off edges, and jump only when blocked.
    Never,
    /// This many seconds before an edge, or after it if negative.
    AtEdge(f32),
    /// At an edge, or this many metres from the aim.
    Within(f32),
    /// On every landing.
    Always,
}

/// How to move. Times are in seconds.
#[derive(Clone, Copy, Debug)]
pub struct Manner {
    pub sprints: bool,
    /// Whether it slows so as to stop on the aim.
    pub brakes: bool,
    pub take_off: TakeOff,
    /// For how long jump is held.
    pub hold: f32,
    /// How long after an apex it jumps again.
    pub air_jump: Option<f32>,
    /// How long after take-off it begins to dash. Negative is on the ground too.
    pub dash: Option<f32>,
    pub glides: bool,
    pub strafes: bool,
    /// Whether it crouches at speed, and when it is blocked.
    pub slides: bool,
    pub crawls: bool,
    /// A point on a wall to go by.
    pub wall: Option<Vec3>,
    /// How long it stays on a wall.
    pub wall_time: f32,
    /// How often it presses the colour button, and how long after take-off; else at once.
    pub colours: (u8, Option<f32>),
    /// Buttons of the game's own that it presses in the air, and how long after take-off.
    pub custom: (Buttons, f32),
}

impl Manner {
    /// A plain run.
    pub const PLAIN: Self = Self {
        sprints: true,
        brakes: true,
        take_off: TakeOff::AtEdge(0.03),
        hold: f32::INFINITY,
        air_jump: Some(0.1),
        dash: None,
        glides: false,
        strafes: false,
        slides: false,
        crawls: false,
        wall: None,
        wall_time: f32::INFINITY,
        colours: (0, None),
        custom: (Buttons::NONE, 0.0),
    };

    /// Any manner that the tuning allows, likely ones the more often.
    pub fn any(tuning: &Tuning, random: &mut Pcg32) -> Self {
        let jump = tuning.jump.unwrap_or_default();
        let rise = jump.speed(&tuning.gravity) / tuning.gravity.while_held();
        let mut chance = |likelihood: f32| random.random::<f32>() < likelihood;
        let [
            sprints,
            brakes,
            holds,
            air_jumps,
            dashes,
            glides,
            strafes,
            slides,
            crawls,
            leaves_wall,
        ] = [0.85, 0.6, 0.85, 0.8, 0.45, 0.4, 0.3, 0.15, 0.3, 0.5].map(&mut chance);
        let glides = glides && tuning.glide.is_some();
        // Squaring favours the short times, which need the finer choice.
        let mut soon = |most: f32| most * random.random::<f32>() * random.random::<f32>();
        let flight = if glides { 6.0 * rise } else { 3.0 * rise };
        let [hold, air_jump, dash, wall_time, distance, lead] =
            [2.0 * rise, flight, 1.5 * flight, 3.0, 16.0, 0.4].map(&mut soon);
        let take_off = match random.random_range(0..10) {
            0..2 => TakeOff::Never,
            2..4 => TakeOff::AtEdge(-jump.coyote_time * random.random_range(0.5..1.0)),
            4..7 => TakeOff::AtEdge(lead),
            7..9 => TakeOff::Within(distance),
            _ => TakeOff::Always,
        };
        let has_custom = !tuning.custom.is_empty() && random.random();
        let custom = Buttons::custom(
            random
                .random_range(0..Buttons::CUSTOM_COUNT)
                .min(random.random_range(0..4)),
        );
        Self {
            sprints,
            brakes,
            take_off,
            hold: if holds { f32::INFINITY } else { hold },
            air_jump: air_jumps.then_some(air_jump),
            dash: (dashes && tuning.dash.is_some()).then_some(dash - 0.1 * rise),
            glides,
            strafes,
            slides: slides && tuning.slide.is_some(),
            crawls: crawls && tuning.crouch.is_some(),
            wall_time: if leaves_wall {
                wall_time
            } else {
                f32::INFINITY
            },
            custom: (if has_custom { custom } else { Buttons::NONE }, hold),
            ..Self::PLAIN
        }
    }
}

impl Errand {
    /// Goes to `aim` and does nothing there.
    pub fn to(aim: Vec3, manner: Manner) -> Self {
        Self {
            aim,
            by_mesh: true,
            manner,
            deed: Deed::Nothing,
            delay: 0.0,
            patience: 4.0,
        }
    }
}

/// An errand, played for this many ticks.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    pub errand: Errand,
    pub ticks: u32,
}
