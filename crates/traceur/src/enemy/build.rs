//! From what a file says to a [`Definition`].

use std::fmt::Display;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;
use traceur_motion::Body;
use traceur_motion::file::unknown;

use super::definition::{Behaviour, Part, Transition};
use super::file::{Choice, File, StateFile, TransitionFile};
use super::{AnyBlock, Blocks, Definition, Footing};
use crate::level::Colour;
use crate::{Catalogue, Name, Registry};

/// The steepest ground that enemies walk on, in degrees. Quake's steepest ramps are just under it.
const SLOPE_LIMIT: f32 = 46.0;

/// The most blocks and transitions in a definition. Every enemy of the kind may run or store each.
const PART_LIMIT: usize = 1000;

/// The debug colours of states that give none, in turn.
const COLOURS: [Colour; 5] = [
    Colour::GREY,
    Colour::BLUE,
    Colour::YELLOW,
    Colour::RED,
    Colour::BLACK,
];

/// What is wrong with a definition, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{path}: {cause}")]
pub struct Fault {
    /// A JSON pointer to the value at fault, such as `/states/1/transitions/0/to`.
    pub path: String,
    /// What is wrong with it.
    pub cause: String,
}

fn fault(path: impl Display, cause: impl Display) -> Fault {
    Fault {
        path: path.to_string(),
        cause: cause.to_string(),
    }
}

impl Definition {
    /// Assembles an enemy from a value that has been held to [`Self::schema`].
    pub fn build(written: &Value, registry: &Registry) -> Result<Self, Fault> {
        let mut file = File::deserialize(written).map_err(|error| fault("", error))?;
        if file.states.is_empty() {
            file.states.push(StateFile {
                name: "default".into(),
                ..StateFile::default()
            });
        }
        let mut builder = Builder {
            blocks: &registry.blocks,
            names: file.states.iter().map(|state| &state.name).collect(),
            memories: 0,
            parts: 0,
        };
        let mut states = builder.states(&file)?;

        let footings = || states.iter().map(Behaviour::footing);
        let rooted = footings().all(|footing| footing == Footing::Still);
        let first = footings().find(|footing| matches!(footing, Footing::Ground | Footing::Air));
        let hovers = file.hovers || first == Some(Footing::Air);
        for state in &mut states {
            state.hovers = match state.footing() {
                Footing::Ground => false,
                Footing::Air => true,
                Footing::Still | Footing::Either => hovers,
            };
        }
        Ok(Self {
            health: file.health,
            team: file.team.clone(),
            body: Body {
                radius: file.radius,
                height: file.height.max(2.0 * file.radius),
                step_height: file.step_height,
                slope_limit: SLOPE_LIMIT,
            },
            aggro: file.aggro,
            acceleration: file.acceleration,
            turn_speed: file.turn_speed.to_radians(),
            knock_back: if rooted { 0.0 } else { file.knock_back },
            rooted,
            states,
            transitions: builder.transitions(&file.transitions, "")?,
            memories: builder.memories,
            written: written.clone(),
        })
    }
}

fn colour(text: &str) -> Result<Colour, String> {
    let names = Colour::PALETTE.iter().map(|&(name, _)| name);
    Colour::parse(text).ok_or_else(|| unknown("colour", text, names))
}

struct Builder<'a> {
    blocks: &'a Blocks,
    names: Vec<&'a Name>,
    memories: usize,
    /// How many blocks and transitions there are so far.
    parts: usize,
}

impl Builder<'_> {
    fn count_part(&mut self, path: &str) -> Result<(), Fault> {
        self.parts += 1;
        if self.parts > PART_LIMIT {
            let cause =
                format!("there are more than the limit of {PART_LIMIT} blocks and transitions");
            return Err(fault(path, cause));
        }
        Ok(())
    }

    fn states(&mut self, file: &File) -> Result<Vec<Behaviour>, Fault> {
        let blocks = self.blocks;
        let movement = self.part("movement", &blocks.movements, &file.movement, "/movement")?;
        let abilities: Arc<[_]> = self
            .parts("ability", &blocks.abilities, &file.abilities, "/abilities")?
            .into();
        let mut states = Vec::new();
        for (index, state) in file.states.iter().enumerate() {
            let at = |key: &str| format!("/states/{index}{key}");
            if self.names[..index].contains(&&state.name) {
                let cause = format!("there is already a state `{}`", state.name);
                return Err(fault(at("/name"), cause));
            }
            states.push(Behaviour {
                name: state.name.clone(),
                colour: match &state.colour {
                    Some(text) => colour(text).map_err(|cause| fault(at("/colour"), cause))?,
                    None => COLOURS[index % COLOURS.len()],
                },
                hovers: false,
                movement: match &state.movement {
                    Some(own) => self.part("movement", &blocks.movements, own, &at("/movement"))?,
                    None => movement.clone(),
                },
                abilities: match &state.abilities {
                    Some(own) => self
                        .parts("ability", &blocks.abilities, own, &at("/abilities"))?
                        .into(),
                    None => abilities.clone(),
                },
                enter: self.parts("action", &blocks.actions, &state.enter, &at("/enter"))?,
                exit: self.parts("action", &blocks.actions, &state.exit, &at("/exit"))?,
                transitions: self.transitions(&state.transitions, &at(""))?,
            });
        }
        Ok(states)
    }

    fn transitions(
        &mut self,
        written: &[TransitionFile],
        owner: &str,
    ) -> Result<Vec<Transition>, Fault> {
        let mut transitions = Vec::new();
        for (index, transition) in written.iter().enumerate() {
            let at = |key: &str| format!("{owner}/transitions/{index}/{key}");
            self.count_part(&at("to"))?;
            let to = self.names.iter().position(|&name| *name == transition.to);
            let to = to.ok_or_else(|| {
                let names = self.names.iter().map(|name| &***name);
                fault(at("to"), unknown("state", &transition.to, names))
            })?;
            let mut conditions = Vec::new();
            for (key, choices, answer) in [
                ("when", &transition.when, true),
                ("unless", &transition.unless, false),
            ] {
                let parts = self.parts("condition", &self.blocks.conditions, choices, &at(key))?;
                conditions.extend(parts.into_iter().map(|part| (part, answer)));
            }
            transitions.push(Transition { to, conditions });
        }
        Ok(transitions)
    }

    fn parts<F, Outcome>(
        &mut self,
        family: &str,
        catalogue: &Catalogue<dyn AnyBlock<Outcome>>,
        choices: &[Choice<F>],
        path: &str,
    ) -> Result<Vec<Part<Outcome>>, Fault> {
        let part =
            |(index, choice)| self.part(family, catalogue, choice, &format!("{path}/{index}"));
        choices.iter().enumerate().map(part).collect()
    }

    fn part<F, Outcome>(
        &mut self,
        family: &str,
        catalogue: &Catalogue<dyn AnyBlock<Outcome>>,
        choice: &Choice<F>,
        path: &str,
    ) -> Result<Part<Outcome>, Fault> {
        self.count_part(path)?;
        let table = choice.0.as_object().filter(|table| table.len() == 1);
        let (name, settings) = match (&choice.0, table.and_then(|table| table.iter().next())) {
            (Value::String(name), _) => (name, None),
            (_, Some((name, settings))) => (name, Some(settings)),
            _ => return Err(fault(path, format!("this must name one {family}"))),
        };
        let kind = catalogue.get(name);
        let kind = kind.ok_or_else(|| fault(path, unknown(family, name, catalogue.names())))?;
        let block = match settings {
            Some(settings) => (kind.build)(settings).map_err(|error| fault(path, error))?,
            None => kind.example.clone(),
        };
        let memory = block.remembers().then_some(self.memories);
        self.memories += usize::from(block.remembers());
        Ok(Part {
            name: kind.name,
            block,
            memory,
        })
    }
}
