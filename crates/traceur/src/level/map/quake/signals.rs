//! `target`, `targetname`, `killtarget` and `delay`, and the classes that only pass them on.

use std::collections::BTreeSet;

use traceur_collide::Pose;

use super::{Done, Entity, Quake};
use crate::mechanism::Common;
use crate::mechanism::classes::{Counter, Delay, Not, Or};
use crate::{Name, Names};

/// The signal that removes whatever has this name. No name in a map can have quotation marks so.
fn killing(name: &str) -> Name {
    format!("kill \"{name}\"").into()
}

impl Quake<'_, '_> {
    /// The keys of a part that a `killtarget` removes with its entity.
    pub(super) fn mortal(&self, entity: &Entity) -> Common {
        let name = self.name(entity, "targetname");
        Common {
            removed_by: name.iter().map(|name| killing(name)).collect(),
            ..Common::default()
        }
    }

    /// The keys of the part that hears an entity's `targetname`.
    pub(super) fn inputs(&self, entity: &Entity) -> Common {
        Common {
            receives: self.name(entity, "targetname").into_iter().collect(),
            ..self.mortal(entity)
        }
    }

    /// `common`, with what an entity sends and shows when it fires.
    pub(super) fn outputs(
        &mut self,
        entity: &Entity,
        common: Common,
        text: Option<Name>,
    ) -> Common {
        let kill = self.name(entity, "killtarget").map(|name| killing(&name));
        let sends = self
            .name(entity, "target")
            .into_iter()
            .chain(kill)
            .collect();
        let seconds = match entity.is_a("target_delay") {
            true => entity.or("delay", entity.or("wait", 1.0)),
            false => entity.or("delay", 0.0),
        } as f32;
        if seconds <= 0.0 {
            return Common {
                sends,
                text,
                ..common
            };
        }
        // What is on its way arrives even if the entity is killed meanwhile.
        let fired = Names::from_iter([self.private(entity, "fired")]);
        let later = Common {
            receives: fired.clone(),
            sends,
            text,
            ..Common::default()
        };
        let delay = Delay {
            seconds,
            hold: None,
        };
        self.add_at(entity, delay, later, Pose::default());
        Common {
            sends: fired,
            ..common
        }
    }

    /// As [`Self::inputs`], for a part that hears only the first time.
    pub(super) fn first_input(&mut self, entity: &Entity) -> Common {
        if !entity.has("targetname") {
            return Common::default();
        }
        let first = Names::from_iter([self.private(entity, "first")]);
        let gate = Common {
            sends: first.clone(),
            once: true,
            ..self.inputs(entity)
        };
        self.add_at(entity, Or {}, gate, Pose::default());
        Common {
            receives: first,
            ..self.mortal(entity)
        }
    }
}

pub fn relay(quake: &mut Quake, entity: &Entity) -> Done {
    let common = quake.outputs(entity, quake.inputs(entity), entity.message());
    quake.add_at(entity, Or {}, common, Pose::default());
    Ok(())
}

pub fn counter(quake: &mut Quake, entity: &Entity) -> Done {
    let counter = Counter {
        count: entity.or("count", 2.0).max(1.0) as u32,
        repeats: false,
    };
    let common = quake.outputs(entity, quake.inputs(entity), entity.message());
    quake.add_at(entity, counter, common, Pose::default());
    Ok(())
}

/// It fires as the level begins, as does a `not` that receives nothing.
pub fn always(quake: &mut Quake, entity: &Entity) -> Done {
    let common = quake.outputs(entity, Common::default(), entity.message());
    quake.add_at(entity, Not {}, common, Pose::default());
    Ok(())
}

/// Cuts the wires that lead only to what is left out, such as lights, or come only from it. A target
/// that nothing in the file is called is the map's own mistake, and stays for `check` to report.
pub fn tidy(quake: &mut Quake) {
    let entities = || quake.made.iter().chain(&quake.draft.entities);
    let commons = || entities().map(|entity| &entity.common);
    let sent: BTreeSet<_> = commons().flat_map(|each| each.sends.0.clone()).collect();
    let heard = commons().flat_map(|each| each.receives.iter().chain(&*each.removed_by));
    let heard: BTreeSet<_> = heard.cloned().collect();
    let names = (quake.all.iter()).filter_map(|entity| quake.name(entity, "targetname"));
    let written: BTreeSet<_> = names.flat_map(|name| [killing(&name), name]).collect();
    for common in quake.made.iter_mut().map(|made| &mut made.common) {
        common.powered.get_or_insert(common.receives.is_empty());
        common.receives.0.retain(|name| sent.contains(name));
        common.removed_by.0.retain(|name| sent.contains(name));
        (common.sends.0).retain(|name| heard.contains(name) || !written.contains(name));
    }
}
