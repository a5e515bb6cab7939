//! The progress bar and the time limit.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use traceur::solve::Progress;

use super::verdict::coverage;
use crate::stream;

/// With no terminal to draw a bar on, it writes a line this often.
const LINE_INTERVAL: Duration = Duration::from_secs(5);

/// Shows progress, and keeps the time.
pub struct Watch {
    began: Instant,
    limit: Option<Duration>,
    ticks: u64,
    dt: f32,
    bar: ProgressBar,
    next_line: Duration,
}

impl Watch {
    const STEPS: u64 = 1000;

    pub fn new(limit: Option<Duration>, ticks: u64, dt: f32) -> Self {
        let style = ProgressStyle::with_template("{bar:24} {elapsed:>3} {wide_msg}");
        Self {
            began: Instant::now(),
            limit,
            ticks,
            dt,
            bar: ProgressBar::new(Self::STEPS).with_style(style.expect("the template is valid")),
            next_line: LINE_INTERVAL,
        }
    }

    /// Clears the bar, and says how long the search took.
    pub fn finish(self) -> Duration {
        self.bar.finish_and_clear();
        self.began.elapsed()
    }

    pub fn see(&mut self, progress: &Progress) -> ControlFlow<()> {
        let elapsed = self.began.elapsed();
        let message = match progress.route {
            Some([_, best]) => format!(
                "found a route; shortening it from {:.1} s",
                best as f32 * self.dt
            ),
            None => {
                let metres = progress.closest.map_or(f32::INFINITY, |(_, metres)| metres);
                format!("{}; {metres:.1} m from the finish", coverage(progress))
            }
        };
        if self.bar.is_hidden() && elapsed >= self.next_line {
            stream::tell(format_args!("{:>4} s  {message}", elapsed.as_secs()));
            self.next_line = elapsed + LINE_INTERVAL;
        }
        let time = self
            .limit
            .map_or(0.0, |limit| elapsed.div_duration_f64(limit));
        let share = time.max(progress.ticks as f64 / self.ticks as f64);
        self.bar.set_position((share * Self::STEPS as f64) as u64);
        self.bar.set_message(message);
        if time < 1.0 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }
}
