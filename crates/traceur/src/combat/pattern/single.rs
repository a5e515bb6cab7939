//! One shot.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Layout, Shape, Slot};
use crate::Name;

/// One shot along the aim.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Single {
    /// A pattern to fire in place of the shot, which gives it other modifiers.
    #[schemars(extend("names" = "pattern"))]
    of: Option<Name>,
}

impl Shape for Single {
    fn lay_out(&self, layout: &mut Layout) -> Result<(), String> {
        layout.add(Slot::default(), self.of.as_ref()).map(drop)
    }
}
