//! Navmeshes and paths.
