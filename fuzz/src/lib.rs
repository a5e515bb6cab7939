//! What the fuzz targets share. `scripts/fuzz` runs them.

pub mod envelope;
pub mod mutate;
pub mod play;
