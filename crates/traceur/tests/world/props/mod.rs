//! Loose props.
