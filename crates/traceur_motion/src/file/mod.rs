//! Reading the files that people write, with errors that name the file, the line and the cause.
//!
//! A format's ranges, units and help are declared once, on its structs, and [`Source::toml`]
//! enforces them:
//!
//! ```
//! use traceur_motion::file::Source;
//!
//! #[derive(Debug, serde::Deserialize, schemars::JsonSchema)]
//! struct Lamp {
//!     /// How far the light reaches.
//!     #[schemars(range(min = 0, max = 50), extend("unit" = "m"))]
//!     reach: f32,
//! }
//!
//! let error = Source::new("lamp.toml", "reach = 80").toml::<Lamp>().unwrap_err();
//! assert_eq!(error.line(), Some(1));
//! assert_eq!(error.cause, "`reach` must be from 0 to 50 m, not 80");
//! ```

mod check;
pub(crate) mod edit;
mod error;
mod form;
mod keys;
mod read;
mod source;
mod spelling;
#[cfg(test)]
mod tests;
#[cfg(not(target_family = "wasm"))]
mod write;

pub use error::FileError;
pub use form::Form;
pub use keys::{join, misplaced};
pub use read::{FILE_LIMIT_BYTES, read, read_from};
pub use source::Source;
pub use spelling::{mistyped, nearest, printable, unknown};
#[cfg(not(target_family = "wasm"))]
pub use write::{write, write_with};
