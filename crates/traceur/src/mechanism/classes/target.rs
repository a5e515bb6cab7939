//! Switches that are shot.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::LONG;
use super::switch::{flip, time_out};
use crate::level::Colour;
use crate::mechanism::{Body, Cause, Mechanism, Mention, Turn};

/// A switch that holds its signals once it has been shot or cut.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Target {
    /// How long it stays on. Left out, for good.
    #[schemars(range(min = 0, max = LONG), extend("unit" = "s"))]
    pub wait: Option<f32>,
}

impl Mechanism for Target {
    const CLASS: &str = "target";
    const BODY: Body = Body::solid([0.8, 0.8, 0.2], Colour::RED);
    /// For how many more seconds it is on.
    type State = f32;

    fn react(&self, left: &mut f32, cause: Cause, turn: &mut Turn) {
        match cause {
            Cause::Hit(..) | Cause::Set(true) => {
                flip(true, turn);
                if let Some(wait) = self.wait {
                    *left = wait;
                    turn.keep_ticking();
                }
            }
            Cause::Tick => time_out(left, turn),
            _ => {}
        }
    }

    fn mentions(&self) -> Vec<Mention> {
        vec![Mention::Shootable]
    }
}
