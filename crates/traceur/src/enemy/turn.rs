//! What a block can ask and do.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use traceur_collide::Capsule;

use super::definition::Part;
use super::roster::Roster;
use super::{Definition, Enemy, EnemyId, Event, Target};
use crate::combat::{Firing, Projectile};
use crate::{Host, Memory, Who, World};

/// A span that is over a whole number of ticks by less than this share of one is that number.
const TICK_ROUNDING: f32 = 1e-3;

/// A time in a world. The default is long past.
///
/// Blocks keep moments and not countdowns, so their timers run in other states and while dozing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Moment(pub(super) u64);

impl Moment {
    /// The first tick that is at least `seconds` after this.
    pub(super) fn plus(self, seconds: f32, world: &World) -> Self {
        let ticks = seconds * world.options.rate + (1.0 - TICK_ROUNDING);
        Self(self.0.saturating_add(ticks as u64))
    }
}

/// One enemy's turn to think.
///
/// An enemy that is moving or has a target takes a turn on every tick. Any other dozes: it takes
/// one on each [glance](Self::is_glancing), and when a moment that it is waiting for
/// [comes](Self::has_come).
pub struct Turn<'a> {
    /// Everything. The enemy outlasts its turn, even if it is killed or despawned.
    pub world: &'a mut World,
    /// The host's solids.
    pub host: Host<'a>,
    pub(super) id: EnemyId,
    pub(super) definition: &'a Definition,
    pub(super) roster: &'a mut Roster,
    pub(super) glancing: bool,
    /// Whom it has asked for a token to attack on this turn.
    pub(super) claim: Option<Who>,
}

impl Turn<'_> {
    /// Whose turn it is.
    pub fn id(&self) -> EnemyId {
        self.id
    }

    /// The same, as events and damage name it.
    pub fn who(&self) -> Who {
        Who::Enemy(self.id)
    }

    /// The enemy.
    pub fn enemy(&self) -> &Enemy {
        &self.world.enemies.living[self.id]
    }

    /// The same, to edit.
    pub fn enemy_mut(&mut self) -> &mut Enemy {
        &mut self.world.enemies.living[self.id]
    }

    /// Its kind.
    pub fn definition(&self) -> &Definition {
        self.definition
    }

    /// Whom it is after.
    pub fn target(&self) -> Option<Target> {
        self.enemy().target
    }

    /// Its target, if that is in sight and their bodies are no more than `gap` metres apart.
    pub fn target_within(&self, gap: f32) -> Option<Target> {
        let near = |target: &Target| self.gap_to(target.capsule) <= gap;
        self.target().filter(|target| target.seen && near(target))
    }

    /// The distance between its body and an upright one, in metres.
    pub fn gap_to(&self, other: Capsule) -> f32 {
        let own = self.enemy().capsule();
        super::crowd::between(own, other).length() - own.radius - other.radius
    }

    /// Whether this is one of the five turns a second on which it looks about. Enemies glance on
    /// different ticks, so this is the time for anything costly.
    pub fn is_glancing(&self) -> bool {
        self.glancing
    }

    /// Whether it has been staggered since its last turn, or has just come to a state with other
    /// abilities. A wind-up should then start again.
    pub fn was_interrupted(&self) -> bool {
        self.enemy().interrupted
    }

    /// The moment that is `seconds` from now.
    pub fn after(&self, seconds: f32) -> Moment {
        Moment(self.world.tick).plus(seconds, self.world)
    }

    /// Whether it is time. If not, the enemy will have a turn when it is.
    pub fn has_come(&mut self, moment: Moment) -> bool {
        let has_come = moment.0 <= self.world.tick;
        if !has_come {
            let enemy = self.enemy_mut();
            enemy.wakes = enemy.wakes.min(moment);
        }
        has_come
    }

    /// Runs a wind-up of `seconds`, which `ends` keeps track of. Returns how far it has run, from 0
    /// to 1, or `None` on the turn that it is over.
    pub fn wind_up(&mut self, ends: &mut Option<Moment>, seconds: f32) -> Option<f32> {
        if ends.is_none() && seconds > 0.0 {
            self.emit(Event::WoundUp { seconds });
        }
        let end = *ends.get_or_insert(self.after(seconds));
        if self.has_come(end) {
            *ends = None;
            return None;
        }
        self.stay_awake();
        let left = (end.0 - self.world.tick) as f32 * self.world.dt();
        Some((1.0 - left / seconds).max(0.0))
    }

    /// Asks for a turn on the next tick, whether or not it has anything else to do.
    pub fn stay_awake(&mut self) {
        self.has_come(Moment(self.world.tick + 1));
    }

    /// Whether the enemy has been in its state for `seconds`.
    pub fn has_spent(&mut self, seconds: f32) -> bool {
        self.has_come(self.enemy().entered.plus(seconds, self.world))
    }

    /// Empties its magazine for `seconds`, which is what the `magazine_empty` condition tests.
    pub fn reload(&mut self, seconds: f32) {
        self.enemy_mut().reloaded = self.after(seconds);
        self.emit(Event::OutOfRounds { seconds });
    }

    /// Whether it is in the middle of a [reload](Self::reload).
    pub fn is_reloading(&mut self) -> bool {
        !self.has_come(self.enemy().reloaded)
    }

    /// Whether no wall is between two points.
    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        let target = self.target().map(|target| target.who);
        super::senses::is_clear(self.world, self.host, [from, to], target)
    }

    /// Fires a volley of the pattern of this name at its target, or else ahead. `volley` is how
    /// many it has fired before. Returns how long this one lasts, in seconds.
    pub fn fire(&mut self, pattern: &str, volley: u32, projectile: &Projectile) -> f32 {
        let definitions = self.world.definitions();
        let Some(id) = definitions.pattern_named(pattern) else {
            return 0.0;
        };
        let seconds = definitions
            .pattern(id)
            .map_or(0.0, |pattern| pattern.duration());
        let firing = Firing {
            target: self.target().map(|target| target.who),
            volley,
            projectile: projectile.clone(),
            ..Firing::new(id, self.who(), self.enemy().eye(), self.enemy().facing())
        };
        self.world.fire(firing).map_or(0.0, |()| seconds)
    }

    pub(super) fn emit(&mut self, event: Event) {
        self.world
            .emit(self.who(), None, self.enemy().position(), event);
    }

    pub(super) fn run<Outcome>(&mut self, part: &Part<Outcome>) -> Outcome {
        let swap = |turn: &mut Self, memory: &mut Memory| {
            if let Some(kept) = part
                .memory
                .and_then(|at| turn.enemy_mut().memories.get_mut(at))
            {
                std::mem::swap(kept, memory);
            }
        };
        let mut memory = Memory::default();
        swap(self, &mut memory);
        let outcome = part.block.run(&mut memory, self);
        swap(self, &mut memory);
        outcome
    }
}
