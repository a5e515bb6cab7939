//! Platforms that follow waypoints.

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use traceur_collide::{Aabb, Pose};

use super::crush::Blockable;
use super::{Crush, FAR, FAST, LONG, Whom, plate};
use crate::Names;
use crate::level::Colour;
use crate::mechanism::{Body, Cause, Event, Mechanism, Mention, Sensor, Signal, Turn};

/// Waypoints passed in one tick. At the bound, as on a path of no length, the rest of the tick is lost.
const MOST_LEGS: usize = 256;

/// How long a lift stays at the end of its path, unless it says; in seconds.
const LIFT_WAIT: f32 = 2.0;

/// How far in from a lift's edge a rider must reach, in metres, so that it leaves nobody behind.
const BOARDING: f32 = 0.6;

/// A solid that follows a path at a steady speed, and holds its signals while it is at the far end.
/// Waypoint 0 is where it begins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Platform {
    /// Its further waypoints, measured from where it begins along its own axes.
    #[schemars(extend("unit" = "m"))]
    pub path: Vec<Waypoint>,
    /// Markers to pass through after those.
    #[schemars(extend("names" = "marker"))]
    pub via: Names,
    /// How it follows them.
    pub route: Route,
    /// Its speed along the whole path.
    #[schemars(range(min = 0.001, max = FAST), extend("unit" = "m/s"))]
    pub speed: f32,
    /// How long it rests at each end. Left out, 2 s for a lift and else no time.
    #[schemars(range(min = 0, max = LONG), extend("unit" = "s"))]
    pub wait: Option<f32>,
    /// How long it rests at each waypoint in turn, in place of `wait`.
    #[schemars(inner(range(min = 0, max = LONG)), extend("unit" = "s"))]
    pub waits: Vec<f32>,
    /// The waypoints at which it loses power, to wait for a signal.
    pub stops: Vec<usize>,
    /// The waypoint that a loop goes back to.
    pub loop_to: usize,
    /// Whether it begins at the far end. A lift then stays there until it is signalled.
    pub starts_at_end: bool,
    /// What it does on pressing a character against something.
    pub crush: Crush,
    /// The health that a crush takes, four times a second. Left out, 25 for `hurt` and else none.
    #[schemars(range(min = 0, max = 1e6))]
    pub damage: Option<f32>,
}

/// A point on a path.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline)]
pub struct Waypoint(
    #[schemars(inner(range(min = -FAR, max = FAR)), extend("unit" = "m"))] pub [f32; 3],
);

/// How a platform follows its path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Route {
    /// There and back, while it is powered.
    #[default]
    PingPong,
    /// Round and round, while it is powered.
    Loop,
    /// Forward while it is powered, and back while it is not.
    Rewind,
    /// To the far end when a player boards, or at a signal if it receives any, and back once it is left.
    Lift,
}

impl Default for Platform {
    fn default() -> Self {
        Self {
            path: Vec::new(),
            via: Names::default(),
            route: Route::PingPong,
            speed: 3.0,
            wait: None,
            waits: Vec::new(),
            stops: Vec::new(),
            loop_to: 0,
            starts_at_end: false,
            crush: Crush::Reverse,
            damage: None,
        }
    }
}

/// What a [`Platform`] remembers.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct PlatformState {
    place: Blockable<Place>,
    moving: bool,
    /// Whether a lift is waiting at the far end for its first signal.
    parked: bool,
}

/// So far from one waypoint toward the next. At a waypoint the two are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Place {
    from: usize,
    to: usize,
    along: f32,
    backward: bool,
    resting: f32,
}

impl Mechanism for Platform {
    const CLASS: &str = "platform";
    const BODY: Body = Body::solid([3.0, 0.3, 3.0], Colour::BLUE);
    type State = PlatformState;

    fn react(&self, state: &mut PlatformState, cause: Cause, turn: &mut Turn) {
        let place = &mut state.place.now;
        match cause {
            Cause::Spawned => {
                place.backward = self.route == Route::Lift;
                if self.starts_at_end {
                    (place.from, place.to, state.parked) =
                        (self.last(), self.last(), self.route == Route::Lift);
                    let pose = self.pose(place, turn);
                    turn.world.teleport_thing(turn.id, pose);
                }
            }
            Cause::Tick => return self.advance(state, turn),
            Cause::Signal(_, Signal::On | Signal::Pulse) | Cause::Set(true)
                if self.route == Route::Lift =>
            {
                let backward = std::mem::take(&mut state.parked);
                self.head(backward, place, turn);
            }
            Cause::Crushed => {
                if state.place.crush(self.crush, self.damage, turn) {
                    self.head(!state.place.now.backward, &mut state.place.now, turn);
                }
                let pose = self.pose(&state.place.now, turn);
                turn.world.move_thing(turn.id, pose);
            }
            Cause::Signal(..) | Cause::Set(_) | Cause::Entered(_) | Cause::Left(_) => {}
            _ => return,
        }
        turn.keep_ticking();
    }

    fn sensor(&self, bounds: Aabb) -> Sensor {
        match self.route {
            Route::Lift => plate::above(bounds, BOARDING),
            _ => Sensor::None,
        }
    }

    fn mentions(&self) -> Vec<Mention> {
        self.via.iter().cloned().map(Mention::Marker).collect()
    }
}

impl Platform {
    fn last(&self) -> usize {
        self.path.len() + self.via.len()
    }

    /// A marker that is missing stands for where the platform began.
    fn waypoint(&self, index: usize, turn: &Turn) -> Vec3 {
        let home = turn.entity.pose;
        let Some(index) = index.checked_sub(1) else {
            return home.translation;
        };
        match self.path.get(index) {
            Some(offset) => home.apply(offset.0.into()),
            None => {
                let marker = self.via.get(index - self.path.len());
                marker
                    .and_then(|name| turn.marker(name))
                    .unwrap_or(home)
                    .translation
            }
        }
    }

    fn leg(&self, place: &Place, turn: &Turn) -> [Vec3; 2] {
        [place.from, place.to].map(|index| self.waypoint(index, turn))
    }

    fn pose(&self, place: &Place, turn: &Turn) -> Pose {
        let [from, to] = self.leg(place, turn);
        Pose {
            translation: from + (to - from).normalize_or_zero() * place.along,
            ..turn.entity.pose
        }
    }

    /// Turns it round if it is not already going that way.
    fn head(&self, backward: bool, place: &mut Place, turn: &Turn) {
        if place.backward != backward {
            let [from, to] = self.leg(place, turn);
            *place = Place {
                from: place.to,
                to: place.from,
                along: from.distance(to) - place.along,
                backward,
                resting: 0.0,
            };
        }
    }

    fn advance(&self, state: &mut PlatformState, turn: &mut Turn) {
        let dt = turn.world.dt();
        let free = state.place.begin(dt);
        let place = &mut state.place.now;
        let running = match self.route {
            Route::PingPong | Route::Loop => turn.is_powered(),
            Route::Rewind => {
                self.head(!turn.is_powered(), place, turn);
                true
            }
            Route::Lift => {
                let (common, ridden) = (&turn.entity.common, Whom::Players.occupy(turn));
                let unwired = common.receives.is_empty() || self.starts_at_end;
                let called = turn.is_signalled() || (ridden && common.powered.unwrap_or(unwired));
                if called && (place.from, place.to) == (0, 0) {
                    self.head(false, place, turn);
                }
                let kept =
                    (called || ridden) && (place.from, place.to) == (self.last(), self.last());
                !state.parked && !kept
            }
        };
        let before = *place;
        if running && (!free || self.travel(place, dt, turn)) {
            turn.keep_ticking();
        }
        let moving = (place.from, place.to, place.along) != (before.from, before.to, before.along);
        if moving || !free {
            let pose = self.pose(place, turn);
            turn.world.move_thing(turn.id, pose);
            turn.keep_ticking();
        }
        if std::mem::replace(&mut state.moving, moving) != moving {
            turn.emit(if moving {
                Event::Started
            } else {
                Event::Stopped
            });
        }
        turn.switch((place.from, place.to) == (self.last(), self.last()));
    }

    /// Spends so many seconds on the path, and returns whether there is further to go.
    fn travel(&self, place: &mut Place, mut seconds: f32, turn: &mut Turn) -> bool {
        for _ in 0..MOST_LEGS {
            let rested = place.resting.min(seconds);
            (place.resting, seconds) = (place.resting - rested, seconds - rested);
            if seconds <= 0.0 {
                break;
            }
            if place.from == place.to && !self.set_off(place) {
                return false;
            }
            let [from, to] = self.leg(place, turn);
            let needed = (from.distance(to) - place.along).max(0.0) / self.speed;
            if needed > seconds {
                place.along += seconds * self.speed;
                break;
            }
            seconds -= needed;
            (place.from, place.along, place.resting) = (place.to, 0.0, self.rest_at(place.to));
            if self.stops.contains(&place.to) {
                turn.world.tell(turn.id, Cause::Set(false), None);
                break;
            }
        }
        true
    }

    /// Chooses the next waypoint, if there is one.
    fn set_off(&self, place: &mut Place) -> bool {
        let (at, last) = (place.from, self.last());
        let at_end = at == if place.backward { 0 } else { last };
        match self.route {
            _ if last == 0 => return false,
            _ if !at_end => {}
            Route::Loop => {
                place.to = if place.backward {
                    last
                } else {
                    self.loop_to.min(last)
                };
                return place.to != at;
            }
            Route::PingPong => place.backward = !place.backward,
            Route::Lift if !place.backward => place.backward = true,
            Route::Lift | Route::Rewind => return false,
        }
        place.to = if place.backward { at - 1 } else { at + 1 };
        true
    }

    fn rest_at(&self, index: usize) -> f32 {
        let usual = match self.route {
            Route::Lift if index == self.last() => self.wait.or(Some(LIFT_WAIT)),
            Route::Lift => None,
            _ => self.wait.filter(|_| index == 0 || index == self.last()),
        };
        self.waits.get(index).copied().or(usual).unwrap_or(0.0)
    }
}
