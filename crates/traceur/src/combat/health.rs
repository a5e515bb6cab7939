//! Health, damage, death and respawning.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Event;
use crate::mechanism::Cause;
use crate::{PlayerId, Who, World};

/// How much a character can still take. The default is a player's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Health {
    /// What is left.
    pub current: f32,
    /// The most that it can have.
    pub max: f32,
}

impl Default for Health {
    fn default() -> Self {
        Self::new(100.0)
    }
}

impl Health {
    /// Full health.
    pub fn new(max: f32) -> Self {
        Self { current: max, max }
    }

    /// Whether any is left.
    pub fn is_alive(&self) -> bool {
        self.current > 0.0
    }

    /// What is left, from 0 to 1.
    pub fn share(&self) -> f32 {
        if self.current < self.max {
            self.current / self.max
        } else {
            1.0
        }
    }
}

/// One blow.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Damage {
    /// The health that it takes. Infinity kills, and a player so killed respawns without waiting.
    pub amount: f32,
    /// Who dealt it.
    pub by: Option<Who>,
    /// The velocity that it adds, in m/s.
    pub push: Vec3,
    /// Where it landed.
    pub at: Vec3,
}

impl World {
    /// The health of a player or an enemy.
    pub fn health(&self, who: Who) -> Option<Health> {
        match who {
            Who::Player(id) => Some(self.player(id)?.health),
            Who::Enemy(id) => Some(self.enemy(id)?.health),
            _ => None,
        }
    }

    fn living_health(&mut self, who: Who) -> Option<&mut Health> {
        let health = match who {
            Who::Player(id) => &mut self.player_mut(id)?.health,
            Who::Enemy(id) => &mut self.enemy_mut(id)?.health,
            _ => return None,
        };
        Some(health).filter(|health| health.is_alive())
    }

    /// Hurts and pushes anything, whatever its team: a character, a prop, a switch or a host's body.
    /// Returns whether there was something to take the blow.
    pub fn damage(&mut self, target: Who, mut damage: Damage) -> bool {
        damage.amount = damage.amount.max(0.0);
        if !damage.push.is_finite() {
            damage.push = Vec3::ZERO;
        }
        let Damage { by, push, at, .. } = damage;
        match target {
            Who::Player(_) | Who::Enemy(_) => self.wound(target, damage),
            Who::Thing(id) if self.thing(id).is_some() => {
                self.tell(id, Cause::Hit(at, push), by);
                true
            }
            Who::Host(_) => {
                let amount = damage.amount.min(f32::MAX);
                self.report(target, by, at, Event::Hurt { amount, push });
                true
            }
            _ => false,
        }
    }

    fn wound(&mut self, target: Who, damage: Damage) -> bool {
        let Damage { by, push, at, .. } = damage;
        let Some(health) = self.living_health(target) else {
            return false;
        };
        let dies = damage.amount >= health.current;
        let amount = damage.amount.min(health.current).min(f32::MAX);
        health.current = if dies { 0.0 } else { health.current - amount };
        if amount > 0.0 {
            self.report(target, by, at, Event::Hurt { amount, push });
        }
        if dies {
            self.cease_fire(target);
            self.emit(target, by, self.centre(target).unwrap_or(at), Event::Died);
        }
        match target {
            Who::Enemy(id) => self.enemy_hurt(id, &damage),
            Who::Player(id) => {
                let player = &mut self.players[id];
                player.character.push(push);
                if damage.amount.is_infinite() && player.arms.respawn_delay.is_finite() {
                    self.revive(id);
                }
            }
            _ => {}
        }
        true
    }

    /// Gives a living character back health, up to its most. Returns whether it gained any.
    pub fn heal(&mut self, who: Who, amount: f32) -> bool {
        let Some(health) = self.living_health(who) else {
            return false;
        };
        let amount = amount.max(0.0).min(health.max - health.current);
        if amount <= 0.0 {
            return false;
        }
        health.current += amount;
        let at = self.centre(who).unwrap_or_default();
        self.emit(who, None, at, Event::Healed { amount });
        true
    }

    /// Puts a player at its checkpoint with full health and magazines, as happens after a death.
    pub fn revive(&mut self, id: PlayerId) {
        self.respawn(id);
        let Some(player) = self.players.get_mut(id) else {
            return;
        };
        player.health.current = player.health.max;
        player.arms.refresh(&self.definitions);
        let at = player.character.position;
        self.emit(Who::Player(id), None, at, Event::Respawned);
    }
}
