//! The dotted keys that a table may hold, and advice about one that it may not.

use super::{Form, nearest, printable, unknown};

/// How many tables deep keys are listed. A form may contain itself.
const DEPTH_LIMIT: usize = 4;

/// How many deeper keys are suggested at once.
const SUGGESTION_LIMIT: usize = 3;

impl<'a> Form<'a> {
    /// What may be written one dot further in: a struct's fields, or the variants that have settings.
    pub fn children(self) -> Vec<(&'a str, Self)> {
        let variants = self.variants().into_iter();
        let variants = variants.filter_map(|(name, settings)| Some((name, settings?)));
        self.fields().chain(variants).collect()
    }

    /// Every dotted key within this table, shallowest first.
    pub fn keys(self) -> Vec<(String, Self)> {
        let deeper = |tables: &Vec<(String, Self)>| {
            let children = tables.iter().flat_map(|(key, form)| {
                let children = form.children().into_iter();
                children.map(move |(name, child)| (join(key, name), child))
            });
            Some(children.collect())
        };
        let depths = std::iter::successors(Some(vec![(String::new(), self)]), deeper);
        depths.skip(1).take(DEPTH_LIMIT).flatten().collect()
    }

    /// The cause to give when this table, which is under the dotted `key`, has no field `name`.
    pub fn unknown_key(self, key: &str, name: &str) -> String {
        let names = || self.fields().map(|(name, _)| name);
        let keys = self.keys();
        let deeper = || (keys.iter()).filter_map(|(key, _)| Some((key, key.rsplit_once('.')?.1)));
        // A key that is spelt right but is one table out is likelier than a near miss.
        let leaf = match deeper().any(|(_, leaf)| leaf == name) {
            true => Some(name),
            false if self.outermost().fields().any(|(outer, _)| outer == name) => {
                return misplaced(key, name);
            }
            false if nearest(name, names()).is_some() => None,
            false => nearest(name, deeper().map(|(_, leaf)| leaf)),
        };
        let meant = deeper().filter(|&(_, each)| Some(each) == leaf);
        let meant = meant.map(|(path, _)| join(key, path));
        let meant: Vec<_> = meant.take(SUGGESTION_LIMIT).collect();
        if meant.is_empty() {
            return unknown("key", name, names());
        }
        let (name, meant) = (printable(name), meant.join("` or `"));
        format!("unknown key `{name}`; did you mean `{meant}`?")
    }
}

/// The cause to give when a key of an outer table is found within the dotted `key`. In TOML it
/// is an easy slip, since every line below a header belongs to it.
pub fn misplaced(key: &str, name: &str) -> String {
    format!(
        "unknown key `{name}` in `{key}`; it belongs further out, so move it above the `[…]` \
         headers that it follows"
    )
}

/// The dotted key of `name` within `key`, which is empty at the top of a file.
pub fn join(key: &str, name: &str) -> String {
    match key {
        "" => name.to_owned(),
        _ => format!("{key}.{name}"),
    }
}
