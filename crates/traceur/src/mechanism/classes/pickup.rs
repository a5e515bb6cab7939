//! Things to collect.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::level::Colour;
use crate::mechanism::{Body, Cause, Event, Mechanism, Mention, Turn};
use crate::{Hue, Kit, Name, Who};

/// Something that a player takes by touching it. Once taken, it holds its signals for good.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Pickup {
    /// An ability to switch on, such as `air_jump`, `dash` or `glide`.
    #[schemars(extend("names" = "ability"))]
    pub ability: Option<Name>,
    /// A weapon to give.
    #[schemars(extend("names" = "weapon"))]
    pub weapon: Option<Name>,
    /// A colour that the player can then cycle the world to.
    pub world_colour: Option<Hue>,
    /// A key to give.
    #[schemars(extend("names" = "key"))]
    pub key: Option<Name>,
    /// Health to give back. A pickup of health alone is left by a player who needs none.
    #[schemars(range(min = 0, max = 1e6))]
    pub health: f32,
}

impl Mechanism for Pickup {
    const CLASS: &str = "pickup";
    const BODY: Body = Body::volume([0.6; 3], Some(Colour::YELLOW));
    type State = ();

    fn react(&self, _: &mut (), cause: Cause, turn: &mut Turn) {
        let Cause::Entered(who @ Who::Player(player)) = cause else {
            return;
        };
        let healed = self.health > 0.0 && turn.world.heal(who, self.health);
        let only_health = self.health > 0.0 && self.mentions().is_empty();
        if only_health && !healed && turn.entity.common.sends.is_empty() {
            return;
        }
        let kit = Kit {
            abilities: Some(self.ability.iter().cloned().collect()),
            weapons: self.weapon.iter().cloned().collect(),
            colours: self.world_colour.into_iter().collect(),
            keys: self.key.iter().cloned().collect(),
        };
        turn.world.give(player, &kit);
        turn.emit(Event::PickedUp);
        turn.latch();
        turn.world.despawn(turn.id);
    }

    fn mentions(&self) -> Vec<Mention> {
        let mentions = [
            self.ability.clone().map(Mention::Ability),
            self.weapon.clone().map(Mention::Weapon),
            self.world_colour.map(Mention::GivesColour),
            self.key.clone().map(Mention::GivesKey),
        ];
        mentions.into_iter().flatten().collect()
    }
}
