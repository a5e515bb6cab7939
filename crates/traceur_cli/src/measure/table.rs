//! The measurements, as text.

use std::fmt;

use super::Measurements;

impl fmt::Display for Measurements {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            tuning,
            rate,
            jump_height,
            tapped_jump_height,
            jump_distance,
            jump_time,
            ..
        } = self;
        writeln!(out, "{tuning} at {rate} Hz\n")?;
        writeln!(
            out,
            "Jump height    {jump_height:.2} m held, {tapped_jump_height:.2} m tapped"
        )?;
        writeln!(
            out,
            "Jump distance  {jump_distance:.2} m in {jump_time:.2} s"
        )?;
        match self.stopping_distance {
            f32::INFINITY => writeln!(out, "Stopping       never")?,
            distance => writeln!(
                out,
                "Stopping       {distance:.2} m in {:.2} s",
                self.stopping_time
            )?,
        }
        writeln!(out, "Widest gap     {}", metres(self.max_gap))?;
        writeln!(
            out,
            "Highest ledge  {}\n\nTop speed",
            metres(self.max_ledge)
        )?;
        let speeds = &self.top_speeds;
        for (name, speed) in [
            ("walk", Some(speeds.walk)),
            ("sprint", speeds.sprint),
            ("crouch", speeds.crouch),
            ("slide", speeds.slide),
            ("wall run", speeds.wall_run),
            ("dash", speeds.dash),
            ("strafe-jump", Some(speeds.strafe_jump)),
        ] {
            speed.map_or(Ok(()), |speed| {
                writeln!(out, "  {name:<12}{speed:>7.2} m/s")
            })?;
        }
        write!(out, "\n{:<42}{:>10}{:>10}", "Moves", "Gap", "Ledge")?;
        self.combinations.iter().try_for_each(|found| {
            let ledge = found.ledge.map_or("-".to_owned(), metres);
            write!(
                out,
                "\n  {:<40}{:>10}{ledge:>10}",
                found.name(),
                metres(found.gap)
            )
        })
    }
}

pub fn metres(length: f32) -> String {
    if length.is_finite() {
        format!("{length:.2} m")
    } else {
        "unlimited".to_owned()
    }
}
