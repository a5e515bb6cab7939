//! One file a move: its settings, and its rules for beginning, running and ending.

pub mod air;
pub mod climb;
pub mod control;
pub mod custom;
pub mod dash;
pub mod glide;
pub mod ground;
pub mod jump;
pub mod mantle;
pub mod platform;
pub mod slide;
pub mod stance;
pub mod surf;
pub mod swim;
pub mod wall;
pub mod wall_jump;
pub mod wall_run;
