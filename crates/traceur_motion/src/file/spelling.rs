//! Suggestions for misspelt names.

/// The Jaro similarity, from 0 to 1, above which a name is probably what was meant.
const SIMILAR: f64 = 0.75;

/// The candidate that `word` is most likely a misspelling of, if any is close.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    candidates
        .into_iter()
        .map(|name| (strsim::jaro(&word, &name.to_lowercase()), name))
        .filter(|&(similarity, _)| similarity > SIMILAR)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

/// The cause to give for an unknown name of some `kind`: the nearest candidate, or else them all.
pub fn unknown<'a>(
    kind: &str,
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> String {
    let names: Vec<_> = candidates.into_iter().collect();
    let advice = match nearest(word, names.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None if names.is_empty() => "there are none here".to_owned(),
        None => format!("expected one of `{}`", names.join("`, `")),
    };
    format!("unknown {kind} `{}`; {advice}", word.escape_debug())
}
