//! The end of a level.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::level::Colour;
use crate::mechanism::{Body, Cause, Event, Mechanism, Mention, Turn};
use crate::{Name, Who};

/// The volume that ends the level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Finish {
    /// The level that it leads to. Left out, the project's next.
    pub next: Option<Name>,
}

impl Mechanism for Finish {
    const CLASS: &str = "finish";
    const BODY: Body = Body::volume([3.0; 3], Some(Colour::RED));
    type State = ();

    fn react(&self, _: &mut (), cause: Cause, turn: &mut Turn) {
        let ticks = turn.world.tick() + 1;
        if let Cause::Entered(Who::Player(id)) = cause
            && let Some(player) = turn.world.player_mut(id)
            && player.finished.is_none()
        {
            player.finished = Some(ticks);
            let next = self.next.clone();
            turn.emit(Event::Finished { next });
            turn.switch(true);
        }
    }

    fn mentions(&self) -> Vec<Mention> {
        self.next.clone().map(Mention::Level).into_iter().collect()
    }
}
