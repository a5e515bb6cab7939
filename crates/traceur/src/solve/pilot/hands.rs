//! Using, shooting, fighting, dropping and changing colour.

use glam::{Vec3, Vec3Swizzles};
use traceur_motion::{Buttons, Query};

use super::super::errand::{Deed, Errand};
use super::super::run::Run;
use super::Wish;
use crate::enemy::EnemyId;
use crate::mechanism::REACH;
use crate::{ThingId, Who};

/// It shoots from no further than this, in metres.
const RANGE_METRES: f32 = 40.0;

/// In seconds, the longest that it keeps at a thing, looks at a view, and rides a floor.
const WORKING_SECONDS: f32 = 1.0;
const GAZING_SECONDS: f32 = 2.0;
const RIDING_SECONDS: f32 = 20.0;

/// In seconds, the longest that it fights one enemy, and a round of cuts and sheathing.
const FIGHTING_SECONDS: f32 = 12.0;
const SWORDPLAY_SECONDS: f32 = 3.0;

/// In seconds, how long a prop takes to steady in the hand, and a floor to start moving.
const STEADYING_SECONDS: f32 = 0.35;
const STARTING_SECONDS: f32 = 1.2;

#[derive(Clone, Copy)]
pub struct Situation {
    /// Whether it has reached the aim, or got as near as it will.
    pub arrived: bool,
    /// Whether something is in its way.
    pub stalled: bool,
    /// For how long it has been in the air.
    pub airborne: Option<f32>,
}

pub struct Hands {
    colour_presses: u8,
    /// For how many seconds it has stood at its deed.
    working: Option<f32>,
    /// The last thing in its way that it tried.
    tried_door: Option<ThingId>,
    done: bool,
}

impl Hands {
    pub fn new(errand: &Errand) -> Self {
        Self {
            colour_presses: errand.manner.colours.0,
            working: None,
            tried_door: None,
            done: false,
        }
    }

    pub fn has_stopped(&self) -> bool {
        self.working.is_some()
    }

    /// Returns whether there is more to do.
    pub fn work(
        &mut self,
        run: &Run,
        errand: &Errand,
        situation: Situation,
        wish: &mut Wish,
    ) -> bool {
        let due = errand
            .manner
            .colours
            .1
            .is_none_or(|after| situation.airborne >= Some(after));
        if self.colour_presses > 0 && due && wish.press(run, Buttons::COLOUR) {
            self.colour_presses -= 1;
        }
        if self.done {
            return false;
        }
        let (character, id) = (run.character(), run.id);
        let ready = match errand.deed {
            Deed::Nothing => false,
            Deed::Use(thing, point) => sight(run, thing, point, REACH).is_some(),
            Deed::Shoot(thing, point) => sight(run, thing, point, RANGE_METRES).is_some(),
            Deed::Fight(enemy, range) => foe(run, enemy, range).is_some(),
            Deed::Drop(short, ..) => {
                situation.arrived || errand.aim.distance(character.position) < short
            }
            Deed::Gaze(_) | Deed::Ride => situation.arrived,
        };
        if !ready && self.working.is_none() {
            // A door in the way is tried once. Trying it with a prop in hand would drop that.
            if situation.stalled
                && run.world.held(id).is_none()
                && let Some(door) = run
                    .world
                    .usable(id, None)
                    .filter(|&door| self.tried_door != Some(door))
                && wish.press(run, Buttons::INTERACT)
            {
                self.tried_door = Some(door);
            }
            return !situation.arrived;
        }
        let time = self.working.map_or(0.0, |time| time + run.world.dt());
        self.working = Some(time);
        self.done = !self.keep_at(run, errand, time, wish);
        true
    }

    /// One tick of the deed, which began `time` seconds ago. Returns false on the last.
    fn keep_at(&self, run: &Run, errand: &Errand, time: f32, wish: &mut Wish) -> bool {
        let character = run.character();
        match errand.deed {
            Deed::Nothing => false,
            Deed::Use(thing, point) => {
                wish.sight = sight(run, thing, point, REACH).unwrap_or(wish.sight);
                let pressed = run.world.usable(run.id, None) == Some(thing)
                    && wish.press(run, Buttons::INTERACT);
                !pressed && time < WORKING_SECONDS
            }
            Deed::Shoot(thing, point) => {
                let seen = sight(run, thing, point, RANGE_METRES);
                wish.sight = seen.unwrap_or(wish.sight);
                let near = seen.is_some_and(|offset| offset.length() < REACH);
                wish.press(
                    run,
                    if near {
                        Buttons::FIRE | Buttons::CUT
                    } else {
                        Buttons::FIRE
                    },
                );
                run.world.thing(thing).is_some_and(|thing| !thing.is_on()) && time < WORKING_SECONDS
            }
            Deed::Fight(enemy, _) => {
                let seen = foe(run, enemy, RANGE_METRES);
                wish.sight = seen.unwrap_or(wish.sight);
                // A sword's cuts tell only once it is sheathed.
                let cutting = time % SWORDPLAY_SECONDS < SWORDPLAY_SECONDS / 3.0;
                wish.press(run, Buttons::FIRE);
                wish.press(
                    run,
                    if cutting {
                        Buttons::CUT
                    } else {
                        Buttons::SHEATHE
                    },
                );
                seen.is_some() && time < FIGHTING_SECONDS
            }
            Deed::Gaze(way) => {
                wish.sight = way;
                time < GAZING_SECONDS
            }
            Deed::Drop(_, pitch, button) => {
                let level = (errand.aim - character.position)
                    .xz()
                    .normalize_or(character.facing().xz());
                wish.sight = Vec3::new(level.x, libm::tanf(pitch), level.y);
                if time > STEADYING_SECONDS && run.world.held(run.id).is_some() {
                    wish.press(run, button);
                }
                time < 2.0 * STEADYING_SECONDS || !run.world.props_are_at_rest() && time < 3.0
            }
            Deed::Ride => {
                let floor = character
                    .ground
                    .and_then(|ground| run.world.owner(ground.solid));
                let Some(Who::Thing(floor)) = floor else {
                    return time < STARTING_SECONDS / 4.0;
                };
                time < STARTING_SECONDS || run.world.is_ticking(floor) && time < RIDING_SECONDS
            }
        }
    }
}

/// From the eye to a point of a thing, if the thing is what lies that way within `range`.
fn sight(run: &Run, thing: ThingId, point: Vec3, range: f32) -> Option<Vec3> {
    let target = run.world.thing(thing)?;
    let (point, size) = (target.pose().apply(point), target.entity().bounds().size());
    let near = point.distance(run.player().eye()) < range + size.length();
    near.then(|| line_to(run, Who::Thing(thing), point, range))?
}

/// As [`sight`], for an enemy's middle.
fn foe(run: &Run, enemy: EnemyId, range: f32) -> Option<Vec3> {
    let middle = run.world.enemy(enemy)?.capsule().centre();
    line_to(run, Who::Enemy(enemy), middle, range)
}

fn line_to(run: &Run, who: Who, point: Vec3, range: f32) -> Option<Vec3> {
    let (eye, query) = (run.player().eye(), run.world.query(run.id));
    let offset = point - eye;
    // The margin is for the stride that it takes before it has stopped.
    let hit = query.ray(eye, offset.normalize_or_zero() * (0.9 * range))?;
    (run.world.owner(hit.solid) == Some(who)).then_some(offset)
}
