//! Doors, which slide or swing, and their keys.

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use traceur_collide::{Aabb, Pose};
use traceur_motion::maths::count_down;

use super::crush::Blockable;
use super::{Crush, FAR, FAST, LONG, OFF_CENTRE};
use crate::level::Colour;
use crate::mechanism::{Body, Cause, Common, Event, Mechanism, Mention, Sensor, Signal, Turn};
use crate::{Name, Thing, ThingId, Who};

/// How near a door someone must be to touch it, in metres.
const TOUCH: f32 = 0.1;

/// A door. It opens by its handle, or while a signal is held, or at a pulse; and it holds its own
/// signals while it is open.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Door {
    /// How it slides, along its own axes. Left out, up by its own height, unless it swings.
    #[schemars(inner(range(min = -FAR, max = FAR)), extend("unit" = "m"))]
    pub slide: Option<[f32; 3]>,
    /// A second slide, after the first.
    #[schemars(inner(range(min = -FAR, max = FAR)), extend("unit" = "m"))]
    pub then: Option<[f32; 3]>,
    /// How long it rests between the two slides.
    #[schemars(range(min = 0, max = LONG), extend("unit" = "s"))]
    pub pause: f32,
    /// How fast it slides.
    #[schemars(range(min = 0.001, max = FAST), extend("unit" = "m/s"))]
    pub speed: f32,
    /// How far it swings to the left about its hinge.
    #[schemars(range(min = -360, max = 360), extend("unit" = "°"))]
    pub swing: f32,
    /// How fast it swings.
    #[schemars(range(min = 0.1, max = 3600), extend("unit" = "°/s"))]
    pub swing_speed: f32,
    /// A point on its hinge, along its own axes. Left out, its origin if that is off centre, and
    /// else one end of its longer side.
    #[schemars(inner(range(min = -FAR, max = FAR)), extend("unit" = "m"))]
    pub hinge: Option<[f32; 3]>,
    /// The direction of its hinge, along its own axes.
    #[schemars(inner(range(min = -1, max = 1)))]
    pub axis: [f32; 3],
    /// How long it stays open. Left out, it does not close by itself.
    #[schemars(range(min = 0, max = LONG), extend("unit" = "s"))]
    pub wait: Option<f32>,
    /// Whether a signal closes it if it is open.
    pub toggle: bool,
    /// Whether it works the other way round: it stands open, and what would open it shuts it.
    pub starts_open: bool,
    /// The key that unlocks it: a prop that is carried to it, or a pickup. A signal needs no key.
    #[schemars(extend("names" = "key"))]
    pub key: Option<Name>,
    /// Whether the interact button works it. Left out, only if it has a key or receives no signal.
    pub handle: Option<bool>,
    /// It opens to a character who comes this near.
    #[schemars(range(min = 0, max = 1000), extend("unit" = "m"))]
    pub approach: Option<f32>,
    /// Whether a shot opens it.
    pub shootable: bool,
    /// Text to show a player who touches or tries it when it will not open.
    pub hint: Option<Name>,
    /// What it does on pressing a character against something.
    pub crush: Crush,
    /// The health that a crush takes, four times a second. Left out, 25 for `hurt` and else none.
    #[schemars(range(min = 0, max = 1e6))]
    pub damage: Option<f32>,
}

impl Default for Door {
    fn default() -> Self {
        Self {
            slide: None,
            then: None,
            pause: 0.0,
            speed: 3.0,
            swing: 0.0,
            swing_speed: 120.0,
            hinge: None,
            axis: [0.0, 1.0, 0.0],
            wait: None,
            toggle: false,
            starts_open: false,
            key: None,
            handle: None,
            approach: None,
            shootable: false,
            hint: None,
            crush: Crush::Reverse,
            damage: None,
        }
    }
}

/// What a [`Door`] remembers.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct DoorState {
    /// Whether its key has been used.
    pub unlocked: bool,
    /// How many seconds of its opening it has been through.
    travel: Blockable<f32>,
    /// For how much longer it stays open, once nothing holds it.
    closing: Option<f32>,
}

impl Mechanism for Door {
    const CLASS: &str = "door";
    const BODY: Body = Body::solid([2.0, 3.0, 0.3], Colour::RED);
    type State = DoorState;

    fn react(&self, state: &mut DoorState, cause: Cause, turn: &mut Turn) {
        let open = turn.is_on();
        match cause {
            Cause::Spawned if self.starts_open => {
                let pose = self
                    .offset(0.0, turn.entity.bounds())
                    .then(&turn.entity.pose);
                turn.world.teleport_thing(turn.id, pose);
            }
            Cause::Tick => self.advance(state, turn),
            Cause::Set(open) => self.set(open, state, turn),
            Cause::Signal(_, Signal::Off) if self.toggle || turn.is_signalled() => {}
            Cause::Signal(_, Signal::Off) => {
                state.closing = Some(self.wait.unwrap_or(0.0));
                turn.keep_ticking();
            }
            Cause::Signal(..) => self.work(!(self.toggle && open), state, turn),
            Cause::Used if self.admits(None, state, turn) => self.work(!open, state, turn),
            Cause::Offered(prop)
                if self.is_locked(state, turn) && self.admits(Some(prop), state, turn) =>
            {
                self.work(true, state, turn);
            }
            Cause::Entered(Who::Player(_) | Who::Enemy(_)) if !open => match self.approach {
                Some(_) if self.admits(None, state, turn) => self.work(true, state, turn),
                Some(_) => {}
                None => self.refuse(turn),
            },
            Cause::Hit(..) if self.shootable && !self.is_locked(state, turn) => {
                self.work(true, state, turn)
            }
            Cause::Crushed => {
                if state.travel.crush(self.crush, self.damage, turn) {
                    self.work(!open, state, turn);
                    if !open && !self.has_handle(&turn.entity.common) {
                        // Nobody can shut it by hand, so it tries again.
                        state.closing = state.closing.or(Some(turn.world.dt()));
                    }
                }
                turn.shift(self.offset(state.travel.now, turn.entity.bounds()));
            }
            _ => {}
        }
    }

    fn sensor(&self, bounds: Aabb) -> Sensor {
        let touch = self
            .hint
            .as_ref()
            .filter(|_| self.key.is_none())
            .map(|_| TOUCH);
        let Some(reach) = self.approach.or(touch) else {
            return Sensor::None;
        };
        let margin = Vec3::splat(reach.max(TOUCH)).with_y(2.0 * TOUCH);
        Sensor::Fixed(Aabb {
            min: bounds.min - margin,
            max: bounds.max + margin,
        })
    }

    fn usable(&self, common: &Common) -> bool {
        self.has_handle(common)
    }

    fn mentions(&self) -> Vec<Mention> {
        let key = self.key.clone().map(Mention::NeedsKey);
        key.into_iter()
            .chain(self.shootable.then_some(Mention::Shootable))
            .collect()
    }
}

impl Door {
    fn has_handle(&self, common: &Common) -> bool {
        let by_hand = self.key.is_some() || common.receives.is_empty();
        self.handle.unwrap_or(by_hand)
    }

    fn is_locked(&self, state: &DoorState, turn: &Turn) -> bool {
        let open = |id| turn.world.thing(id).is_some_and(Thing::is_on);
        self.key.is_some() && !state.unlocked && !turn.world.namesakes(turn.id).any(open)
    }

    /// Whether it will open, spending the key that is offered or carried if it must.
    fn admits(&self, offered: Option<ThingId>, state: &mut DoorState, turn: &mut Turn) -> bool {
        let Some(key) = self.key.as_ref().filter(|_| self.is_locked(state, turn)) else {
            return true;
        };
        let Some(player) = turn.player() else {
            return false;
        };
        let fits = |prop: &Thing| {
            let mentions = prop.entity().mechanism().mentions();
            prop.is_active() && mentions.contains(&Mention::GivesKey(key.clone()))
        };
        if let Some(prop) = offered.filter(|&prop| turn.world.thing(prop).is_some_and(fits)) {
            turn.world.despawn(prop);
        } else if let Some(player) = turn.world.player_mut(player)
            && let Some(index) = player.keys.iter().position(|carried| carried == key)
        {
            player.keys.remove(index);
        } else {
            self.refuse(turn);
            return false;
        }
        turn.emit(Event::Unlocked);
        true
    }

    fn refuse(&self, turn: &mut Turn) {
        if turn.player().is_some() {
            let key = self.key.clone();
            turn.emit(Event::Locked { key });
            if let Some(text) = self.hint.clone() {
                turn.emit(Event::Text { text });
            }
        }
    }

    /// Opens or shuts it, with the doors that share its name.
    fn work(&self, open: bool, state: &mut DoorState, turn: &mut Turn) {
        self.set(open, state, turn);
        turn.tell_namesakes(Cause::Set(open));
    }

    fn set(&self, open: bool, state: &mut DoorState, turn: &mut Turn) {
        state.unlocked |= open;
        state.closing = self.wait.filter(|_| open);
        if turn.switch(open) {
            let opens = open != self.starts_open;
            turn.emit(if opens {
                Event::DoorOpened
            } else {
                Event::DoorClosed
            });
        }
        turn.keep_ticking();
    }

    fn advance(&self, state: &mut DoorState, turn: &mut Turn) {
        let (dt, bounds) = (turn.world.dt(), turn.entity.bounds());
        let goal = if turn.is_on() {
            self.duration(bounds)
        } else {
            0.0
        };
        let travel = &mut state.travel;
        if travel.now != goal {
            if travel.begin(dt) {
                travel.now = goal.clamp(travel.now - dt, travel.now + dt);
            }
            if travel.now == goal {
                turn.emit(Event::Stopped);
            }
            turn.shift(self.offset(travel.now, bounds));
            turn.keep_ticking();
        }
        // The wait begins once it is fully open, but a signal that is let go turns it back at once.
        let arrived = travel.now == goal;
        let held = turn.is_signalled() && !self.toggle;
        if held && arrived && !turn.is_on() && !self.has_handle(&turn.entity.common) {
            // A crush turned it back.
            return self.work(true, state, turn);
        }
        let Some(left) = state
            .closing
            .as_mut()
            .filter(|left| !held && (arrived || **left == 0.0))
        else {
            return;
        };
        count_down(left, dt);
        let is_character = |who| matches!(who, Who::Player(_) | Who::Enemy(_));
        if self.approach.is_some() && self.wait.is_some() && turn.occupants().any(is_character) {
            self.work(true, state, turn);
        } else if *left <= 0.0 {
            self.work(false, state, turn);
        }
        turn.keep_ticking();
    }

    fn slides(&self, bounds: Aabb) -> [Vec3; 2] {
        let rise = if self.swing == 0.0 {
            bounds.size().y
        } else {
            0.0
        };
        [
            self.slide.unwrap_or([0.0, rise, 0.0]),
            self.then.unwrap_or_default(),
        ]
        .map(Vec3::from)
    }

    /// How long it takes to open, in seconds.
    fn duration(&self, bounds: Aabb) -> f32 {
        let [first, second] = self.slides(bounds);
        let sliding = (first.length() + second.length()) / self.speed + self.pause;
        sliding.max(self.swing.abs() / self.swing_speed)
    }

    /// Where it is after so many seconds of being worked.
    fn offset(&self, seconds: f32, bounds: Aabb) -> Pose {
        let seconds = if self.starts_open {
            self.duration(bounds) - seconds
        } else {
            seconds
        };
        let [first, second] = self.slides(bounds);
        let beyond = (seconds - self.pause) * self.speed - first.length();
        let slid = first.clamp_length_max((seconds * self.speed).max(0.0))
            + second.clamp_length_max(beyond.max(0.0));
        let (size, middle) = (bounds.size(), bounds.centre());
        let end = if middle.with_y(0.0).length() >= OFF_CENTRE {
            Vec3::ZERO
        } else if size.x >= size.z {
            middle.with_x(bounds.min.x)
        } else {
            middle.with_z(bounds.min.z)
        };
        let angle = (seconds * self.swing_speed)
            .min(self.swing.abs())
            .copysign(self.swing);
        let axis = Vec3::from(self.axis).normalize_or(Vec3::Y);
        Pose::from_turn(axis, angle.to_radians(), self.hinge.map_or(end, Vec3::from))
            .then(&Pose::from_translation(slid))
    }
}
