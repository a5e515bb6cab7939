//! Settings that are each in range but cannot hold together.

use super::{Tuning, WallSpeed};

/// Two settings that disagree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contradiction {
    /// Their keys, as a file gives them.
    pub keys: [&'static str; 2],
    /// What is wrong.
    pub cause: &'static str,
}

impl Tuning {
    /// Every pair of settings that disagree.
    pub fn contradictions(&self) -> Vec<Contradiction> {
        let mut found = Vec::new();
        let mut at_most = |(low_key, low): (_, f32), (high_key, high): (_, f32), cause| {
            if low > high {
                found.push(Contradiction {
                    keys: [low_key, high_key],
                    cause,
                });
            }
        };
        let (width, height) = (
            ("body.radius", 2.0 * self.body.radius),
            ("body.height", self.body.height),
        );
        at_most(width, height, "the body is wider than it is tall");
        at_most(
            ("body.step_height", self.body.step_height),
            height,
            "a step is taller than the body",
        );
        if let Some(held) = self.gravity.held {
            at_most(
                ("gravity.held", held),
                ("gravity.rising", self.gravity.rising),
                "holding jump would jump lower than tapping it",
            );
        }
        if let Some(crouch) = self.crouch {
            at_most(
                ("crouch.height", crouch.height),
                height,
                "crouching is taller than standing",
            );
            at_most(
                width,
                ("crouch.height", crouch.height),
                "the crouched body is wider than it is tall",
            );
        }
        if let Some(slide) = self.slide {
            at_most(
                ("slide.end_speed", slide.end_speed),
                ("slide.entry_speed", slide.entry_speed),
                "a slide ends above its entry speed",
            );
        }
        if let Some(run) = self.wall_run {
            let end = ("wall_run.end_speed", run.end_speed);
            if let Some(entry) = run.entry_speed {
                at_most(
                    end,
                    ("wall_run.entry_speed", entry),
                    "a wall-run ends above its entry speed",
                );
            }
            let too_slow = "a wall-run is too slow to go on";
            match run.speed {
                WallSpeed::Build(build) => {
                    at_most(end, ("wall_run.speed.build.to", build.to), too_slow)
                }
                WallSpeed::Fixed(speed) => at_most(end, ("wall_run.speed.fixed", speed), too_slow),
                WallSpeed::Decay(decay) => {
                    let from = ("wall_run.speed.decay.from", decay.from);
                    at_most(end, from, too_slow);
                    at_most(
                        ("wall_run.speed.decay.to", decay.to),
                        from,
                        "a wall-run decays to more than it starts at",
                    );
                }
            }
            if run.entry_speed.is_none() && !(run.on_sprint && self.sprint.is_some()) {
                found.push(Contradiction {
                    keys: ["wall_run.entry_speed", "wall_run.on_sprint"],
                    cause: "neither speed nor sprinting starts a wall-run",
                });
            }
        }
        found
    }
}
