//! Where a player respawns.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::level::Colour;
use crate::mechanism::{Body, Cause, Event, Mechanism, Mention, Turn};
use crate::{Name, Who};

/// A volume that becomes where a player respawns, and from then on holds its signals.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Checkpoint {
    /// The marker to respawn at. Left out, its own origin and heading.
    #[schemars(extend("names" = "marker"))]
    pub to: Option<Name>,
}

impl Mechanism for Checkpoint {
    const CLASS: &str = "checkpoint";
    const BODY: Body = Body::volume([3.0; 3], Some(Colour::GREEN));
    type State = ();

    fn react(&self, _: &mut (), cause: Cause, turn: &mut Turn) {
        let Cause::Entered(Who::Player(id)) = cause else {
            return;
        };
        let marker = self.to.as_ref().and_then(|name| turn.marker(name));
        let pose = marker.unwrap_or(turn.entity.pose);
        let place = (pose.translation, pose.yaw());
        if let Some(player) = turn.world.player_mut(id)
            && std::mem::replace(&mut player.checkpoint, place) != place
        {
            turn.emit(Event::Checkpoint);
        }
        turn.switch(true);
    }

    fn mentions(&self) -> Vec<Mention> {
        self.to.clone().map(Mention::Marker).into_iter().collect()
    }
}
