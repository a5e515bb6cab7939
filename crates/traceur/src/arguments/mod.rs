//! Parsers for the command-line values that the tools and the game share.

mod files;

use std::ops::RangeInclusive;

use glam::Vec3;

pub use self::files::{Named, STANDARD_INPUT, STANDARD_OUTPUT, is_standard, keep_apart};

/// The tick rates that may be asked for.
pub const RATES_HZ: RangeInclusive<f32> = 10.0..=1000.0;

/// The coordinates that may be asked for.
pub const COORDINATES_M: RangeInclusive<f32> = -100_000.0..=100_000.0;

/// A number within `range`.
pub fn number(text: &str, range: RangeInclusive<f32>) -> Result<f32, String> {
    let number = text
        .trim()
        .parse()
        .ok()
        .filter(|number| range.contains(number));
    number.ok_or_else(|| {
        format!(
            "expected a number from {} to {}, not `{text}`",
            range.start(),
            range.end()
        )
    })
}

/// A tick rate in hertz.
pub fn rate(text: &str) -> Result<f32, String> {
    number(text, RATES_HZ)
}

/// A position written `X,Y,Z`.
pub fn position(text: &str) -> Result<Vec3, String> {
    let coordinates = text.split(',').map(|part| number(part, COORDINATES_M));
    match coordinates.collect::<Result<Vec<_>, _>>()?[..] {
        [x, y, z] => Ok(Vec3::new(x, y, z)),
        _ => Err("expected three numbers, as in -2,0.5,10".to_owned()),
    }
}
