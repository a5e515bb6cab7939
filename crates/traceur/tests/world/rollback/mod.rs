//! Snapshots, replays and rollback.
