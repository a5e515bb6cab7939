//! Where enemies can walk.

/// A level's navmesh, which is baked when it is first needed.
#[derive(Clone, Debug, Default)]
pub struct Lazy {}
