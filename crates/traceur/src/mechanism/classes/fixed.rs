//! Entities that do nothing by themselves.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::level::Colour;
use crate::mechanism::{Body, Mechanism};

/// A wall or a floor that belongs to some colours, or that a signal removes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Solid {}

impl Mechanism for Solid {
    const CLASS: &str = "solid";
    const BODY: Body = Body::solid([1.0; 3], Colour::WHITE);
    type State = ();
}

/// A named place and heading: a waypoint, or where a pad or a teleporter sends people.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Marker {}

impl Mechanism for Marker {
    const CLASS: &str = "marker";
    const BODY: Body = Body::POINT;
    type State = ();
}
