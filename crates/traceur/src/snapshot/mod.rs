//! Saving and restoring a whole world.
