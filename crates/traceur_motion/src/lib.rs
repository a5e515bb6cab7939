//! An engine-free character controller with momentum movement.

pub mod camera;

pub mod file;
