//! Says once what is wrong with an entity.

use bevy::prelude::*;

/// Why Traceur last refused something of this entity's: a mesh, a transform, an asset or a name.
///
/// Each is logged once as an error, and the game goes on.
#[derive(Component, Clone, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component, Debug, PartialEq, Clone)]
pub struct Fault(pub String);

impl Fault {
    /// Logs and inserts this fault, unless the entity already has it.
    pub(crate) fn report(commands: &mut Commands, entity: Entity, cause: impl ToString) {
        let fault = Self(cause.to_string());
        let report = move |mut faulty: EntityWorldMut| {
            if faulty.get::<Self>() != Some(&fault) {
                match faulty.get::<Name>() {
                    Some(name) => error!("entity {entity} (`{name}`): {}", fault.0),
                    None => error!("entity {entity}: {}", fault.0),
                }
                faulty.insert(fault);
            }
        };
        commands.entity(entity).queue_silenced(report);
    }
}
