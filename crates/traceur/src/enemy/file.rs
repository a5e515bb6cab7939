//! An enemy as a file writes it.

use std::borrow::Cow;
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Aggro;
use crate::Name;
use crate::combat::Team;

/// An enemy: a body, one movement, any abilities and, if it needs them, states.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "Enemy")]
pub(super) struct File {
    /// The damage that kills it.
    #[schemars(range(min = 1.0, max = 1e6))]
    pub health: f32,
    /// Its side. It attacks every other, and the players' is `players`.
    pub team: Team,
    /// The radius of its capsule.
    #[schemars(range(min = 0.1, max = 5.0), extend("unit" = "m"))]
    pub radius: f32,
    /// The whole height of its capsule, which is never less than its width.
    #[schemars(range(min = 0.2, max = 20.0), extend("unit" = "m"))]
    pub height: f32,
    /// The highest step that it walks up or down.
    #[schemars(range(min = 0.0, max = 5.0), extend("unit" = "m"))]
    pub step_height: f32,
    /// How quickly it starts, stops and swerves.
    #[schemars(range(min = 1.0, max = 1000.0), extend("unit" = "m/s²"))]
    pub acceleration: f32,
    /// How quickly it turns to face its target or its way.
    #[schemars(range(min = 0.0, max = 3600.0), extend("unit" = "°/s"))]
    pub turn_speed: f32,
    /// The share of a knock-back that it takes.
    #[schemars(range(min = 0.0, max = 10.0))]
    pub knock_back: f32,
    /// Whether it hangs in the air while it stands, patrols or takes cover. One whose first chase
    /// is `hover_chase` always does.
    pub hovers: bool,
    /// How it finds and loses a target.
    pub aggro: Aggro,
    /// How it moves, in every state that does not say.
    pub movement: Choice<Movements>,
    /// What it does, in every state that does not say.
    pub abilities: Vec<Choice<Abilities>>,
    /// Ways out of any state. They are tried before a state's own.
    pub transitions: Vec<TransitionFile>,
    /// Its states. It begins in the first.
    #[schemars(length(max = 256))]
    pub states: Vec<StateFile>,
}

impl Default for File {
    fn default() -> Self {
        Self {
            health: 50.0,
            team: Team::enemies(),
            radius: 0.4,
            height: 1.8,
            step_height: 0.57,
            acceleration: 40.0,
            turn_speed: 540.0,
            knock_back: 1.0,
            hovers: false,
            aggro: Aggro::default(),
            movement: Choice(serde_json::json!({ "ground_chase": {} }), PhantomData),
            abilities: Vec::new(),
            transitions: Vec::new(),
            states: Vec::new(),
        }
    }
}

/// One way of behaving.
#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "EnemyState")]
pub(super) struct StateFile {
    /// What transitions and the debug view call it.
    #[schemars(example = &"state")]
    pub name: Name,
    /// Its colour in the debug view, as `#rrggbb` or a name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub colour: Option<String>,
    /// How it moves, if not as the enemy does otherwise.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub movement: Option<Choice<Movements>>,
    /// What it does, in place of what the enemy does otherwise.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub abilities: Option<Vec<Choice<Abilities>>>,
    /// What it does as it enters the state.
    #[serde(default)]
    pub enter: Vec<Choice<Actions>>,
    /// What it does as it leaves the state. Dying is not leaving.
    #[serde(default)]
    pub exit: Vec<Choice<Actions>>,
    /// Ways out, of which the first that is open is taken.
    #[serde(default)]
    pub transitions: Vec<TransitionFile>,
}

/// A way from one state to another.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "EnemyTransition")]
pub(super) struct TransitionFile {
    /// The state that it leads to.
    #[schemars(extend("names" = "state"))]
    pub to: Name,
    /// All of these must hold.
    #[serde(default)]
    pub when: Vec<Choice<Conditions>>,
    /// None of these may hold.
    #[serde(default)]
    pub unless: Vec<Choice<Conditions>>,
}

/// A block's name, or a table whose one key is that name and holds its settings.
#[derive(Deserialize, Serialize)]
#[serde(transparent, bound = "")]
pub(super) struct Choice<F>(pub Value, #[serde(skip)] PhantomData<F>);

/// A family of blocks, whose members only a registry knows.
pub(super) trait Family {
    /// The family's name in a schema's `$defs`.
    const TITLE: &'static str;
}

macro_rules! families {
    ($($family:ident = $title:literal,)*) => {$(
        pub(super) struct $family;

        impl Family for $family {
            const TITLE: &'static str = $title;
        }
    )*};
}

families! {
    Movements = "EnemyMovement",
    Abilities = "EnemyAbility",
    Conditions = "EnemyCondition",
    Actions = "EnemyAction",
}

impl<F: Family> JsonSchema for Choice<F> {
    fn schema_name() -> Cow<'static, str> {
        F::TITLE.into()
    }

    /// [`Definition::schema`](super::Definition::schema) fills this in.
    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({})
    }
}
