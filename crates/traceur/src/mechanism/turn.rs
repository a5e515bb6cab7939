//! What a mechanism has to hand while it reacts.

use glam::Vec3;
use traceur_collide::Pose;

use super::{Cause, Entity, Event, Signal, Thing, ThingId};
use crate::{Host, Name, PlayerId, Who, World};

/// One thing's reaction to one [`Cause`].
pub struct Turn<'a> {
    /// The world, to read and to change.
    pub world: &'a mut World,
    /// The thing.
    pub id: ThingId,
    /// Its description.
    pub entity: &'a Entity,
    /// Who is behind the cause. Signals that are sent pass this on.
    pub by: Option<Who>,
    /// The host's solids.
    pub host: Host<'a>,
}

impl Turn<'_> {
    /// The player behind the cause, if it is one.
    pub fn player(&self) -> Option<PlayerId> {
        match self.by {
            Some(Who::Player(id)) => Some(id),
            _ => None,
        }
    }

    /// Asks for a [`Cause::Tick`] on the next tick.
    pub fn keep_ticking(&mut self) {
        self.world.mechanisms.awake.insert(self.id);
    }

    /// Puts the thing at a pose that is measured from where it began, in its own frame.
    pub fn shift(&mut self, offset: Pose) {
        (self.world).move_thing(self.id, offset.then(&self.entity.pose));
    }

    /// Where the entity of this name is.
    pub fn marker(&self, name: &Name) -> Option<Pose> {
        let id = *self.world.named(name).first()?;
        self.world.thing(id).map(Thing::pose)
    }

    /// Everyone who is in its sensor.
    pub fn occupants(&self) -> impl Iterator<Item = Who> {
        self.world.mechanisms.sensors.occupants(self.id)
    }

    /// See [`Thing::is_powered`].
    pub fn is_powered(&self) -> bool {
        self.world.thing(self.id).is_some_and(Thing::is_powered)
    }

    /// See [`Thing::is_on`].
    pub fn is_on(&self) -> bool {
        self.world.thing(self.id).is_some_and(Thing::is_on)
    }

    /// Whether any signal that it receives is held.
    pub fn is_signalled(&self) -> bool {
        self.world.mechanisms.signals.inputs(self.id).held > 0
    }

    /// How many of the signals that it receives are not held.
    pub fn signals_missing(&self) -> u32 {
        let inputs = self.world.mechanisms.signals.inputs(self.id);
        inputs.all.saturating_sub(inputs.held)
    }

    /// Has the other things of its name and class react. If several of them say so at once, only
    /// the last is heard.
    pub fn tell_namesakes(&mut self, cause: Cause) {
        if let Some(name) = self.entity.common.name.clone() {
            let word = (self.id, cause, self.by);
            self.world.mechanisms.last_words.insert(name, word);
        }
    }

    /// Switches the thing on or off, which holds its signals or lets them go. Returns whether that
    /// changed anything.
    pub fn switch(&mut self, on: bool) -> bool {
        let thing = self.world.mechanisms.things.get_mut(self.id);
        let changed = thing.is_some_and(|thing| std::mem::replace(&mut thing.on, on) != on);
        match (changed, on, self.entity.common.pulse) {
            (true, true, true) => self.send(Signal::Pulse),
            (true, true, false) => self.send(Signal::On),
            (true, false, false) => self.send(Signal::Off),
            _ => {}
        }
        changed
    }

    /// Switches the thing on for good: its signals stay held even after it is despawned.
    pub fn latch(&mut self) {
        self.switch(true);
        if let Some(thing) = self.world.mechanisms.things.get_mut(self.id) {
            thing.spent = true;
        }
    }

    /// Sends a pulse on each of its signals.
    pub fn pulse(&mut self) {
        self.send(Signal::Pulse);
    }

    /// Reports something that the thing has done.
    pub fn emit(&mut self, event: Event) {
        let at = self.world.thing(self.id).map_or(Vec3::ZERO, Thing::centre);
        self.world.emit(Who::Thing(self.id), self.by, at, event);
    }

    fn send(&mut self, signal: Signal) {
        let (common, mechanisms) = (&self.entity.common, &mut self.world.mechanisms);
        let Some(thing) = (mechanisms.things.get_mut(self.id)).filter(|thing| !thing.spent) else {
            return;
        };
        thing.spent = common.once;
        mechanisms.signals.send(&common.sends, signal, self.by);
        if let Some(text) = common.text.clone().filter(|_| signal != Signal::Off) {
            self.emit(Event::Text { text });
        }
    }
}

/// Runs a thing's reaction now.
pub(super) fn react(world: &mut World, id: ThingId, cause: Cause, by: Option<Who>, host: Host) {
    let Some(thing) = world.mechanisms.things.get_mut(id) else {
        return;
    };
    if !thing.active && matches!(cause, Cause::Used | Cause::Offered(_) | Cause::Hit(..)) {
        return;
    }
    let (entity, mut memory, was) = (thing.entity.clone(), thing.memory.clone(), thing.powered);
    let mut turn = Turn {
        world,
        id,
        entity: &entity,
        by,
        host,
    };
    let powered = match cause {
        Cause::Signal(_, Signal::On) => true,
        Cause::Signal(_, Signal::Off) => turn.is_signalled(),
        Cause::Signal(_, Signal::Pulse) => !was || turn.is_signalled(),
        Cause::Set(on) => on,
        _ => was,
    };
    if powered != was {
        turn.world.mechanisms.things[id].powered = powered;
        turn.world.refresh(id);
    }
    entity.mechanism().react(&mut memory, cause, &mut turn);
    if let Some(thing) = world.mechanisms.things.get_mut(id) {
        thing.memory = memory;
    }
}
