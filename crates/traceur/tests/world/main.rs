//! The world as a whole.

mod allocation;
mod combat;
mod crowds;
mod enemies;
mod fixture;
mod mechanisms;
mod navigation;
mod players;
mod props;
mod quake;
mod rollback;
mod solve;

use fixture::{flat_world, preset};
