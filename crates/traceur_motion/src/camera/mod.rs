//! Camera maths for any engine: look, the first-person rig and the third-person orbit.

mod settings;

pub use settings::{
    EyeSettings, FieldOfViewSettings, LeanSettings, LookSettings, OrbitSettings, Settings,
    SpringSettings, View,
};
