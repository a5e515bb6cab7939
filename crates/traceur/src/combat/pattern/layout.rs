//! Unfolding a shape, and the patterns nested in it, into one timetable.

use std::collections::btree_map::{BTreeMap, Entry};

use traceur_motion::file::unknown;

use super::{Pattern, Patterns, Shot, Style, Written, spun};
use crate::Name;
use crate::combat::{Definitions, PROJECTILE_LIMIT, PatternId, Section};

/// A slot this near the edge of the gap, in degrees, is outside it.
const GAP_ROUNDING: f32 = 1e-3;

/// When and which way one shot, or one nested pattern, goes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Slot {
    /// Seconds after the volley begins.
    pub time: f32,
    /// Degrees to the left of the aim.
    pub yaw: f32,
    /// Degrees above the aim.
    pub pitch: f32,
}

impl Slot {
    /// At this time and this far to the left, level with the aim.
    pub fn level(time: f32, yaw: f32) -> Self {
        let pitch = 0.0;
        Self { time, yaw, pitch }
    }
}

/// What a [`Shape`](super::Shape) adds its shots to.
pub struct Layout<'a> {
    written: &'a Written,
    definitions: &'a Definitions,
    slots: Vec<(Slot, Option<PatternId>)>,
    shots: usize,
    duration: f32,
}

/// How a pattern uses one of those nested in it.
struct Nested<'a> {
    shots: &'a [Shot],
    /// The outer pattern's number for each of the nested one's styles.
    styles: Vec<u8>,
    /// The times at which it is fired. Each is one more volley, as far as its spin goes.
    times: Vec<f32>,
}

/// What a slot with no nested pattern holds.
const LONE_SHOT: Shot = Shot {
    time: 0.0,
    yaw: 0.0,
    pitch: 0.0,
    spin: 0.0,
    style: 0,
};

impl Layout<'_> {
    /// Puts one shot in `slot`, or else the whole pattern named `of`. Returns when that ends, in
    /// seconds after the volley begins.
    pub fn add(&mut self, slot: Slot, of: Option<&Name>) -> Result<f32, String> {
        if !(slot.time >= 0.0 && (slot.time + slot.yaw + slot.pitch).is_finite()) {
            return Err(format!("has a shot that cannot be fired: {slot:?}"));
        }
        let id = of.map(|name| {
            let names = self.definitions.names(Section::Patterns);
            (self.definitions.pattern_named(name))
                .ok_or_else(|| format!("names an {}", unknown("pattern", name, names)))
        });
        let id = id.transpose()?;
        let nested = id.and_then(|id| self.definitions.pattern(id));
        self.shots += nested.map_or(1, Pattern::shots);
        within_limit(self.shots as u64)?;
        let end = slot.time + nested.map_or(0.0, Pattern::duration);
        self.last_until(end);
        let turn = spun(slot.yaw, 0.0, 0).abs();
        if turn.min(360.0 - turn) >= self.written.gap / 2.0 - GAP_ROUNDING {
            self.slots.push((slot, id));
        }
        Ok(end)
    }

    /// Makes the volley last at least this many seconds, though its shots may end sooner.
    pub fn last_until(&mut self, time: f32) {
        self.duration = self.duration.max(time);
    }

    fn finish(mut self) -> Result<Pattern, String> {
        self.slots.sort_by(|a, b| a.0.time.total_cmp(&b.0.time));
        let mut styles = Vec::new();
        let mut uses = BTreeMap::new();
        for &(slot, id) in &self.slots {
            let Nested { times, .. } = match uses.entry(id) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(self.nest(id, &mut styles)?),
            };
            if times.last() != Some(&slot.time) {
                times.push(slot.time);
            }
        }

        let mut timetable = Vec::with_capacity(self.shots);
        for (slot, id) in &self.slots {
            let nested = &uses[id];
            let earlier = nested.times.partition_point(|&time| time < slot.time);
            timetable.extend(nested.shots.iter().map(|shot| Shot {
                time: slot.time + shot.time,
                yaw: spun(slot.yaw + shot.yaw, shot.spin, earlier as u32),
                pitch: self.written.pitch + slot.pitch + shot.pitch,
                spin: spun(self.written.spin, shot.spin, nested.times.len() as u32),
                style: nested.styles[usize::from(shot.style)],
            }));
        }
        if timetable.is_empty() {
            return Err("fires nothing".to_owned());
        }
        timetable.sort_by(|a, b| a.time.total_cmp(&b.time));

        let broods: Vec<_> = styles.iter().map(|style| self.brood(style)).collect();
        let each = timetable.iter().map(|shot| broods[usize::from(shot.style)]);
        let brood = within_limit(each.sum())?;
        Ok(Pattern {
            timetable,
            styles,
            duration: self.duration,
            brood,
            laid_out: self.shots,
        })
    }

    /// Adds the nested pattern's styles to `styles`, with this pattern's modifiers laid over them.
    fn nest(&self, id: Option<PatternId>, styles: &mut Vec<Style>) -> Result<Nested<'_>, String> {
        let plain = [Style::default()];
        let (shots, inner) = match id.and_then(|id| self.definitions.pattern(id)) {
            Some(pattern) => (pattern.timetable(), &pattern.styles[..]),
            None => (&[LONE_SHOT][..], &plain[..]),
        };
        let number = |inner: &Style| {
            let style = Style {
                aim: self.written.aim.or(inner.aim),
                projectile: self.written.projectile.over(&inner.projectile),
            };
            let index = styles.iter().position(|known| *known == style);
            let index = index.unwrap_or_else(|| {
                styles.push(style);
                styles.len() - 1
            });
            u8::try_from(index).map_err(|_| "mixes more than 256 kinds of projectile".to_owned())
        };
        Ok(Nested {
            shots,
            styles: inner.iter().map(number).collect::<Result<_, _>>()?,
            times: Vec::new(),
        })
    }

    /// One projectile, and all that it splits into.
    fn brood(&self, style: &Style) -> u64 {
        let split = style.projectile.split.as_deref().map(PatternId::of);
        let split = split.and_then(|id| self.definitions.pattern(id));
        1 + split.map_or(0, |pattern| pattern.brood)
    }
}

impl Written {
    /// Lays the pattern out. Those that it names must be in `definitions` already.
    /// A refusal reads on from the pattern's name.
    pub fn build(&self, shapes: &Patterns, definitions: &Definitions) -> Result<Pattern, String> {
        let mut layout = Layout {
            written: self,
            definitions,
            slots: Vec::new(),
            shots: 0,
            duration: 0.0,
        };
        let shape = shapes.build(&self.shape);
        let shape = shape.map_err(|cause| format!("has a shape that cannot be used: {cause}"))?;
        shape.lay_out(&mut layout)?;
        layout.finish()
    }
}

fn within_limit(projectiles: u64) -> Result<u64, String> {
    if projectiles > PROJECTILE_LIMIT as u64 {
        return Err(format!(
            "makes more than the limit of {PROJECTILE_LIMIT} live projectiles"
        ));
    }
    Ok(projectiles)
}
