//! Searching for inputs that finish a level.
