//! A deterministic world of levels, characters, puzzles and enemies for fast 3D action-puzzle games.

pub mod arguments;
pub mod combat;
mod cores;
pub mod enemy;
mod event;
mod grid;
pub mod level;
pub mod mechanism;
mod memory;
mod name;
pub mod navigation;
pub mod project;
pub mod props;
mod registry;
pub mod replay;
pub mod script;
pub mod snapshot;
pub mod solve;
pub mod sounds;
pub mod trace;
mod world;

pub use event::{Event, EventKind};
pub use glam;
pub use mechanism::{Entity, Hue, Hues, Thing, ThingId};
pub use memory::{Memory, State};
pub use name::{Name, Names, Several};
pub use registry::{Block, Catalogue, Registry};
pub use traceur_collide as collide;
pub use traceur_motion as motion;
pub use world::{Host, Kit, Options, Placing, Player, PlayerId, Who, World};
