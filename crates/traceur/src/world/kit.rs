//! What a player begins with, and what pickups add.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use traceur_motion::Abilities;

use crate::{Hues, Names, PlayerId, World};

/// Things to give a player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Kit {
    /// The only abilities that a player begins with, such as `jump` and `dash`. Left out, all that
    /// the tuning has.
    pub abilities: Option<Names>,
    /// Weapons, by the names of their definitions.
    pub weapons: Names,
    /// The colours that the player can cycle the world through.
    pub colours: Hues,
    /// Keys, by the names that doors ask for.
    pub keys: Names,
}

impl World {
    /// Adds to what a player has.
    pub fn give(&mut self, id: PlayerId, kit: &Kit) {
        let Some(player) = self.players.get_mut(id) else {
            return;
        };
        for name in kit.abilities.iter().flat_map(|names| names.iter()) {
            let ability = player.tuning.moves.registry().ability(name);
            player.character.abilities |= ability.unwrap_or(Abilities::empty());
        }
        player.colours = player.colours.union(kit.colours);
        player.keys.extend(kit.keys.iter().cloned());
        for weapon in kit.weapons.iter() {
            self.give_weapon(id, weapon);
        }
    }
}
