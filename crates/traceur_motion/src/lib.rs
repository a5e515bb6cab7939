//! An engine-free character controller with momentum movement.
