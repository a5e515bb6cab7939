//! Each move's rules, through the public API.

mod classic;
mod run;

use glam::{Vec3, vec3};
use traceur_motion::{Buttons, SKIN};

use self::run::{AHEAD, Controls, IDLE, Run};
use crate::assert_near;
use crate::fixture::{RATES, Site};
