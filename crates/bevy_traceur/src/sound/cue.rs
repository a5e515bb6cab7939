//! Which sound an event makes, and how loud and high.

use traceur::{Event, EventKind, Who, World, combat, mechanism, motion, props};

/// The speed of a landing or a bump, in m/s, that is heard at full volume.
const HARD_KNOCK: f32 = 12.0;
/// Semitones above the first colour's note, for each colour: a major pentatonic scale.
const COLOUR_NOTES: [f32; 8] = [0.0, 2.0, 4.0, 7.0, 9.0, 12.0, -5.0, -3.0];

/// A request for a sound.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Cue {
    /// Its name. What follows a dot is left off if nothing has the whole name.
    pub name: String,
    pub gain: f32,
    /// Scales its pitch.
    pub speed: f32,
}

impl Cue {
    pub fn named(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            gain: 1.0,
            speed: 1.0,
        }
    }

    /// What an event sounds like, unless another event or the footsteps already say it.
    pub fn of(event: &Event, world: &World) -> Option<Self> {
        use {EventKind::*, motion::Event as Move};
        let mut cue = Self::named(event.kind.name());
        match event.kind {
            Motion(Move::Stepped { .. }) => return None,
            Motion(Move::ModeChanged { to, .. }) => match to {
                "wall_running" | "swimming" | "climbing" => cue.name = to.into(),
                _ => return None,
            },
            Motion(Move::Custom { name }) | Puzzle(mechanism::Event::Custom { name }) => {
                cue.name = name.into();
            }
            Motion(Move::Landed { speed }) | Prop(props::Event::Bumped { speed }) => {
                cue.gain = (speed / HARD_KNOCK).clamp(0.1, 1.0);
            }
            Puzzle(mechanism::Event::Switched { on: false }) => cue.speed = 0.7,
            Puzzle(mechanism::Event::ColourChanged { colour }) => {
                let semitones = colour.map_or(-12.0, |hue| COLOUR_NOTES[hue as usize]);
                cue.speed = (semitones / 12.0).exp2();
            }
            Combat(combat::Event::Fired) => {
                if let Who::Player(id) = event.who
                    && let Some(gun) = world.player(id).and_then(|player| player.arms.gun())
                    && let Some(weapon) = world.definitions().weapon_name(gun.weapon)
                {
                    cue.name = format!("fired.{weapon}");
                }
            }
            // So that dealing a blow is never taken for suffering one.
            Combat(combat::Event::Hurt { .. } | combat::Event::Died)
                if !matches!(event.who, Who::Player(_)) =>
            {
                cue.speed = 1.8;
            }
            _ => {}
        }
        Some(cue)
    }
}
