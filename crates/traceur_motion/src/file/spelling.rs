//! Suggestions for misspelt names.

use std::collections::BTreeSet;

/// The Jaro similarity, from 0 to 1, above which a name is probably what was meant.
const SIMILAR: f64 = 0.75;

/// Two slips turn one short word into another, so only longer names are allowed both.
const LETTERS_PER_SLIP: usize = 4;

/// Longer words are not compared, as the time that it takes is the product of their lengths.
const LONGEST_WORD_BYTES: usize = 64;

/// The candidate that `word` is most likely a misspelling of, if any is close.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let (word, candidates) = (word.to_lowercase(), comparable(word, candidates));
    (candidates.iter().copied())
        .map(|name| (strsim::jaro(&word, &name.to_lowercase()), name))
        .filter(|&(similarity, _)| similarity > SIMILAR)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
        // Jaro's measure misses two swapped letters in a very short word.
        .or_else(|| mistyped(&word, candidates))
}

/// The candidate that is within two slips of the hand from `word`. It is stricter than [`nearest`],
/// for places where names of the user's own are allowed too.
pub fn mistyped<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let (word, candidates) = (word.to_lowercase(), comparable(word, candidates));
    let slips = |name: &'a str| (strsim::osa_distance(&word, name), name);
    let (slips, name) = candidates.into_iter().map(slips).min()?;
    (slips <= (name.len() / LETTERS_PER_SLIP).clamp(1, 2)).then_some(name)
}

fn comparable<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let are_short = |name: &&str| name.len().max(word.len()) <= LONGEST_WORD_BYTES;
    candidates.into_iter().filter(are_short).collect()
}

/// The cause to give for an unknown name of some `kind`: the nearest candidate, or else them all.
pub fn unknown<'a>(
    kind: &str,
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> String {
    let names = distinct(candidates);
    let advice = match nearest(word, names.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None if names.is_empty() => "there are none here".to_owned(),
        None => format!("expected one of `{}`", names.join("`, `")),
    };
    format!("unknown {kind} `{}`; {advice}", printable(word))
}

/// Names in their order, without repeats.
pub(super) fn distinct<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = BTreeSet::new();
    names
        .into_iter()
        .filter(|&name| seen.insert(name))
        .collect()
}

/// A file's own words, fit for a one-line message: only what cannot be seen is escaped.
pub fn printable(text: &str) -> String {
    let letters = text.chars().map(|letter| match letter {
        '"' | '\'' | '\\' => letter.to_string(),
        _ => letter.escape_debug().to_string(),
    });
    letters.collect()
}
