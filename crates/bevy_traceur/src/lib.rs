//! Traceur's movement, cameras and levels as a Bevy plugin.
