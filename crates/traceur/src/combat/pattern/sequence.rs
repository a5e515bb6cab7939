//! Patterns in turn.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Layout, Shape, Slot};
use crate::Name;

/// Other patterns in turn, each beginning when the one before ends.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Sequence {
    /// What to fire, and how long to wait between.
    steps: Vec<SequenceStep>,
}

/// One step of a sequence.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum SequenceStep {
    /// Fire the pattern of this name.
    Fire(#[schemars(extend("names" = "pattern"))] Name),
    /// Fire nothing for this long.
    Wait(#[schemars(range(min = 0.0, max = 600.0), extend("unit" = "s"))] f32),
}

impl Shape for Sequence {
    fn lay_out(&self, layout: &mut Layout) -> Result<(), String> {
        let mut time = 0.0;
        for step in &self.steps {
            time = match step {
                SequenceStep::Fire(name) => layout.add(
                    Slot {
                        time,
                        ..Slot::default()
                    },
                    Some(name),
                )?,
                SequenceStep::Wait(seconds) => time + seconds,
            };
        }
        layout.last_until(time);
        Ok(())
    }
}
