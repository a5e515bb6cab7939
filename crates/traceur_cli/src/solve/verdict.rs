//! What a search found, in words.

use std::fmt;
use std::time::Duration;

use traceur::World;
use traceur::solve::{Progress, Report};

pub fn coverage(progress: &Progress) -> String {
    let Progress { places, stages, .. } = progress;
    let plural = |count: &usize| if *count == 1 { "" } else { "s" };
    format!(
        "{places} place{} in {stages} puzzle state{}",
        plural(places),
        plural(stages)
    )
}

pub struct Verdict<'a> {
    pub world: &'a World,
    pub report: &'a Report,
    pub time: Duration,
}

impl fmt::Display for Verdict<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (level, progress) = (&self.world.level().name, &self.report.progress);
        match (progress.route, progress.closest) {
            (Some(ticks), _) => {
                let [first, best] = ticks.map(|ticks| ticks as f32 * self.world.dt());
                writeln!(
                    out,
                    "{level}: found a route of {best:.2} s ({} ticks)",
                    ticks[1]
                )?;
                writeln!(out, "  at first  {first:.2} s")?;
            }
            (None, closest) => {
                writeln!(
                    out,
                    "{level}: no route found; more time or another seed may find one"
                )?;
                if let Some((feet, metres)) = closest {
                    writeln!(
                        out,
                        "  closest   {metres:.1} m from the finish, at {feet:.1}"
                    )?;
                }
            }
        }
        writeln!(out, "  reached   {}", coverage(progress))?;
        write!(
            out,
            "  searched  {} ticks in {:.1} s",
            progress.ticks,
            self.time.as_secs_f32()
        )
    }
}
