//! The results, as Markdown.

use std::path::Path;

use crate::contender::Entrant;
use crate::race::Score;

/// What a row calls a level file.
pub fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().replace('|', "\\|")
}

/// Prints a table's first two lines. Columns after the first `labels` hold figures.
pub fn heading(columns: &[&str], labels: usize) {
    println!("| {} |", columns.join(" | "));
    println!(
        "|{}{}",
        "---|".repeat(labels),
        "--:|".repeat(columns.len() - labels)
    );
}

/// Prints the first two lines of the race's table.
pub fn race_heading() {
    let columns = [
        "Scene",
        "m/s",
        "Contender",
        "ns per character-tick",
        "Time ÷ motor's",
        "Jolt's time ÷ this",
        "Ground covered, m/s (of Jolt's)",
        "Headway, m/s (of Jolt's)",
        "Time grounded (of Jolt's)",
        "Falls",
    ];
    heading(&columns, 3);
}

/// Prints a row for each contender. A comparison with one that did not run is left blank.
pub fn race_rows(stage: &str, speed: f32, scores: &[(Entrant, Score)]) {
    let find = |wanted| {
        scores
            .iter()
            .find(|(entrant, _)| *entrant == wanted)
            .map(|(_, score)| score)
    };
    let (motor, jolt) = (find(Entrant::Motor), find(Entrant::Jolt));
    let times = |ratio: Option<f64>| ratio.map_or(String::new(), |ratio| format!("{ratio:.2}×"));
    let share = |ratio: Option<f64>| match ratio {
        Some(ratio) if ratio.is_finite() => format!(" ({:.1}%)", 100.0 * ratio),
        _ => String::new(),
    };
    for (entrant, score) in scores {
        println!(
            "| {stage} | {speed} | {} | {:.0} | {} | {} | {:.2}{} | {:.2}{} | {:.1}%{} | {} |",
            entrant.name(),
            score.nanoseconds,
            times(motor.map(|motor| score.nanoseconds / motor.nanoseconds)),
            times(jolt.map(|jolt| jolt.nanoseconds / score.nanoseconds)),
            score.pace,
            share(jolt.map(|jolt| score.pace / jolt.pace)),
            score.headway,
            share(jolt.map(|jolt| score.headway / jolt.headway)),
            100.0 * score.grounded,
            share(jolt.map(|jolt| score.grounded / jolt.grounded)),
            score.falls,
        );
    }
}
