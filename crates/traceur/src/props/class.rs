//! The `prop` class of entity.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{body, push};
use crate::Name;
use crate::level::Colour;
use crate::mechanism::{Body, Cause, Common, Mechanism, Mention, Turn};

/// A loose object that falls, stacks and holds plates down. Players push, carry and throw it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Prop {
    /// Makes it the key of this name, which unlocks a door when it is carried to the handle.
    pub key: Option<Name>,
    /// Its mass. Heavier props are knocked less far, and above about 120 kg cannot be pushed.
    #[schemars(range(min = 0.1, max = 10000.0), extend("unit" = "kg"))]
    pub mass: f32,
    /// Its grip on ordinary ground. Too low and it slides down ramps; above 1 a cube tips over
    /// when it is pushed.
    #[schemars(range(min = 0.0, max = 2.0))]
    pub friction: f32,
    /// The share of its speed that it keeps when it bounces.
    #[schemars(range(min = 0.0, max = 0.95))]
    pub bounce: f32,
    /// Whether a player can pick it up.
    pub portable: bool,
    /// How fast it leaves a player who throws it.
    #[schemars(range(min = 0.0, max = 100.0), extend("unit" = "m/s"))]
    pub throw_speed: f32,
    /// How long it lies idle away from home, and off any plate, before it goes back. 0 is for ever.
    #[schemars(range(min = 0.0, max = 3600.0), extend("unit" = "s"))]
    pub return_after: f32,
}

impl Default for Prop {
    fn default() -> Self {
        Self {
            key: None,
            mass: 10.0,
            friction: 0.6,
            bounce: 0.0,
            portable: true,
            throw_speed: 12.0,
            return_after: 30.0,
        }
    }
}

impl Mechanism for Prop {
    const CLASS: &str = "prop";
    const BODY: Body = Body::solid([0.6; 3], Colour::YELLOW);
    type State = ();

    fn react(&self, (): &mut (), cause: Cause, turn: &mut Turn) {
        let player = turn.player();
        let world = &mut *turn.world;
        match (cause, world.props.find(turn.id), player) {
            (Cause::Spawned, None, _) => body::add(world, turn.id).unwrap_or_default(),
            (Cause::Despawned, Some(index), _) => drop(world.props.0.remove(index)),
            (Cause::Used, Some(_), Some(player)) if self.portable => {
                world.grab(player, turn.id);
            }
            (Cause::Hit(at, velocity), Some(index), _) => push::knock(world, index, at, velocity),
            (Cause::Shown(true), Some(index), _) => world.props.0[index].reappear(),
            _ => {}
        }
    }

    fn usable(&self, _common: &Common) -> bool {
        self.portable && cfg!(feature = "props")
    }

    fn mentions(&self) -> Vec<Mention> {
        self.key.iter().cloned().map(Mention::GivesKey).collect()
    }
}
