//! Which things each name reaches.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Common, ThingId};
use crate::Name;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Wiring(BTreeMap<Name, Wires>);

/// The things that mention one name, each in the order that they were spawned.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Wires {
    /// Those that are called it.
    pub named: Vec<ThingId>,
    /// Those that receive it.
    pub receivers: Vec<ThingId>,
    /// Those that it removes.
    pub removed: Vec<ThingId>,
}

/// Picks one of a name's lists.
type List = fn(&mut Wires) -> &mut Vec<ThingId>;

impl Wiring {
    pub fn get(&self, name: &str) -> Option<&Wires> {
        self.0.get(name)
    }

    pub fn connect(&mut self, id: ThingId, common: &Common) {
        for (list, name) in mentions(common) {
            let things = list(self.0.entry(name.clone()).or_default());
            if things.last() != Some(&id) {
                things.push(id);
            }
        }
    }

    pub fn disconnect(&mut self, id: ThingId, common: &Common) {
        for (list, name) in mentions(common) {
            let Some(wires) = self.0.get_mut(name) else {
                continue;
            };
            if let Some(at) = list(wires).iter().position(|&other| other == id) {
                list(wires).remove(at);
            }
            if wires.named.is_empty() && wires.receivers.is_empty() && wires.removed.is_empty() {
                self.0.remove(name);
            }
        }
    }
}

/// Each name that an entity mentions, with the list that it belongs in.
pub(super) fn mentions(common: &Common) -> impl Iterator<Item = (List, &Name)> {
    let lists: [(List, &[Name]); 3] = [
        (|wires| &mut wires.named, common.name.as_slice()),
        (|wires| &mut wires.receivers, &common.receives),
        (|wires| &mut wires.removed, &common.removed_by),
    ];
    (lists.into_iter()).flat_map(|(list, names)| names.iter().map(move |name| (list, name)))
}
