//! Health, patterns, projectiles and weapons.
