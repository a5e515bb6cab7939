//! The times that a level rewards.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The longest time that a medal may allow, in seconds: a day.
const LONGEST: f32 = 86_400.0;

/// A reward for a fast finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medal {
    /// The best.
    Gold,
    /// The second.
    Silver,
    /// The third.
    Bronze,
}

impl Medal {
    /// Its key in a file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Gold => "gold",
            Self::Silver => "silver",
            Self::Bronze => "bronze",
        }
    }
}

/// The slowest finish that earns each medal. A medal that is left out is not on offer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Medals {
    /// The slowest finish that earns gold.
    #[schemars(range(min = 0, max = LONGEST), extend("unit" = "s"))]
    pub gold: Option<f32>,
    /// The slowest finish that earns silver.
    #[schemars(range(min = 0, max = LONGEST), extend("unit" = "s"))]
    pub silver: Option<f32>,
    /// The slowest finish that earns bronze.
    #[schemars(range(min = 0, max = LONGEST), extend("unit" = "s"))]
    pub bronze: Option<f32>,
}

impl Medals {
    /// Those on offer, best first, each with its time in seconds.
    pub fn offered(self) -> impl Iterator<Item = (Medal, f32)> {
        let times = [
            (Medal::Gold, self.gold),
            (Medal::Silver, self.silver),
            (Medal::Bronze, self.bronze),
        ];
        (times.into_iter()).filter_map(|(medal, time)| Some((medal, time?)))
    }

    /// The best that a finish in so many seconds earns. Times are compared as a clock shows them,
    /// to a hundredth of a second.
    pub fn earned(self, seconds: f32) -> Option<Medal> {
        let hundredths = |seconds: f32| (seconds * 100.0).round();
        let is_met = |&(_, time): &(Medal, f32)| hundredths(seconds) <= hundredths(time);
        self.offered().find(is_met).map(|(medal, _)| medal)
    }

    /// Fails if a medal could never be earned, because a better one is as easy.
    pub(super) fn check(self) -> Result<(), String> {
        let mut pairs = self.offered().zip(self.offered().skip(1));
        match pairs.find(|(better, worse)| better.1 >= worse.1) {
            Some(((better, least), (worse, time))) => Err(format!(
                "`medals.{}` must be slower than the {least} s of `medals.{}`, not {time}",
                worse.name(),
                better.name()
            )),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Level;

    fn load(medals: &str) -> Result<Medals, String> {
        let text = format!("box = [{{ at = [0, -1, 0], size = [9, 1, 9] }}]\nmedals = {medals}");
        let level = Level::from_bytes("race.toml", text.as_bytes());
        (level.map(|level| level.settings.medals)).map_err(|error| error.to_string())
    }

    #[test]
    fn a_finish_earns_the_best_medal_whose_time_it_meets() {
        let medals = load("{ gold = 30, bronze = 60.5 }").unwrap();
        let earned = [29.0, 30.000_002, 30.02, 60.5, 61.0].map(|time| medals.earned(time));
        let (gold, bronze) = (Some(Medal::Gold), Some(Medal::Bronze));
        assert_eq!(earned, [gold, gold, bronze, bronze, None]);
    }

    #[test]
    fn times_out_of_order_or_range_are_refused_at_their_line() {
        for (medals, wanted) in [
            ("{ gold = 30, silver = 20 }", "slower than the 30 s"),
            ("{ gold = 30, bronze = 30 }", "`medals.bronze`"),
            ("{ gold = -1 }", "from 0 to"),
            ("{ glod = 1 }", "gold"),
        ] {
            let said = load(medals).unwrap_err();
            assert!(
                said.contains("race.toml:2") && said.contains(wanted),
                "{said}"
            );
        }
    }
}
