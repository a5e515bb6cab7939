//! What a level says of itself as a whole.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Hue, Kit};

/// The keys of a level that belong to no entity.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// What each player begins with.
    pub kit: Kit,
    /// The colour that the world begins in. Left out, the first in the kit, or none.
    pub world_colour: Option<Hue>,
    /// The height below which characters die. Left out, 60 m below the level's lowest point.
    #[schemars(extend("unit" = "m"))]
    pub kill_plane: Option<f32>,
}
