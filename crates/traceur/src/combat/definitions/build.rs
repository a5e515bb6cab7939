//! From files to definitions that are ready to use.

use std::collections::{BTreeMap, BTreeSet};

use traceur_motion::file::{FileError, Form};

use super::file::{Entry, File};
use super::resolve::{Known, Mention};
use super::{Definitions, EnemyKind, PatternId, Section, WeaponId};
use crate::combat::PROJECTILE_LIMIT;
use crate::combat::pattern::Written;
use crate::{Name, Registry, enemy, navigation};

/// The most shots in all patterns together, which bounds the memory of their timetables.
const MOST_SHOTS: usize = 2 * PROJECTILE_LIMIT;

/// The most sizes of enemy, each of which may have a level's navmesh baked again.
const MOST_SIZES: usize = 64;

/// The most names that are quoted from a loop of patterns.
const MOST_QUOTED: usize = 12;

type Entries<'a> = BTreeMap<Name, Entry<'a>>;

pub fn build(registry: &Registry, files: Vec<File>) -> Result<Definitions, FileError> {
    let mut origins = Section::ALL.map(|_| BTreeMap::new());
    let mut sections = Section::ALL.map(|_| Entries::new());
    for (index, file) in files.iter().enumerate() {
        for entry in file.entries()? {
            origins[entry.section as usize].insert(entry.name.clone(), index);
            sections[entry.section as usize].insert(entry.name.clone(), entry);
        }
    }
    let [values, patterns, weapons, enemies] = sections;
    let mut definitions = Definitions {
        files: files.clone(),
        origins: origins.clone(),
        patterns: BTreeMap::new(),
        weapons: BTreeMap::new(),
        enemies: BTreeMap::new(),
    };

    let mut known = Known {
        names: &origins,
        values: BTreeMap::new(),
    };
    let schema = Section::Values.schema(registry);
    for (name, entry) in values {
        Form::new(&schema).check(entry.source, &entry.key(), &entry.value)?;
        known.values.insert(name, entry.value.into_inner());
    }

    definitions.add_patterns(registry, &known, patterns)?;
    let schema = Section::Weapons.schema(registry);
    for (name, mut entry) in weapons {
        known.resolve(&mut entry, Form::new(&schema))?;
        let weapon = entry.source.deserialize(entry.value)?;
        (definitions.weapons).insert(WeaponId::of(&name), (name, weapon));
    }
    let schema = Section::Enemies.schema(registry);
    let mut sizes = Vec::new();
    for (name, mut entry) in enemies {
        known.resolve(&mut entry, Form::new(&schema))?;
        let written = entry.source.deserialize(entry.value.clone())?;
        let enemy = enemy::Definition::build(&written, registry)
            .map_err(|fault| entry.error_at(&fault.path, fault.cause))?;
        let size = navigation::size_class(&enemy.body);
        if !sizes.contains(&size) {
            sizes.push(size);
        }
        if sizes.len() > MOST_SIZES {
            let cause = format!("`{name}` takes the enemies past the limit of {MOST_SIZES} sizes");
            return Err(entry.error_at("", cause));
        }
        (definitions.enemies).insert(EnemyKind::of(&name), (name, enemy));
    }
    Ok(definitions)
}

impl Definitions {
    fn add_patterns<'a>(
        &mut self,
        registry: &Registry,
        known: &Known<'a, '_>,
        mut entries: Entries<'a>,
    ) -> Result<(), FileError> {
        let schema = Section::Patterns.schema(registry);
        let mut mentions = BTreeMap::new();
        for (name, entry) in &mut entries {
            mentions.insert(name.clone(), known.resolve(entry, Form::new(&schema))?);
        }
        let mut shots = 0;
        for name in inner_first(&entries, &mentions)? {
            let entry = &entries[name];
            let refuse = |cause| entry.error_at("", format!("the pattern `{name}` {cause}"));
            let written: Written = entry.source.deserialize(entry.value.clone())?;
            let pattern = written.build(&registry.patterns, self).map_err(refuse)?;
            shots += pattern.laid_out;
            if shots > MOST_SHOTS {
                let cause = format!("takes all patterns past their limit of {MOST_SHOTS} shots");
                return Err(refuse(cause));
            }
            (self.patterns).insert(PatternId::of(name), (name.clone(), pattern));
        }
        Ok(())
    }
}

/// The patterns, each after all that it contains or splits into. It keeps a stack of its own, so
/// they may nest to any depth.
fn inner_first<'a>(
    entries: &Entries,
    mentions: &'a BTreeMap<Name, Vec<Mention>>,
) -> Result<Vec<&'a Name>, FileError> {
    let (mut order, mut begun, mut done) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    for root in mentions.keys() {
        let mut path = Vec::from_iter(begun.insert(root).then(|| (root, mentions[root].iter())));
        while let Some((name, unvisited)) = path.last_mut() {
            let name = *name;
            match unvisited.next() {
                Some((inner, _)) if begun.insert(inner) => {
                    path.push((inner, mentions[inner].iter()));
                }
                Some((inner, _)) if done.contains(inner) => {}
                Some((inner, span)) => {
                    let circle = path.iter().skip_while(|step| step.0 != inner);
                    let mut names: Vec<_> = circle.map(|step| &**step.0).collect();
                    if names.len() > MOST_QUOTED {
                        names.splice(MOST_QUOTED.., ["…"]);
                    }
                    let names = names.join(" → ");
                    let cause = format!("the pattern `{inner}` contains itself: {names} → {inner}");
                    return Err(entries[name].source.error(span.clone(), cause));
                }
                None => {
                    done.insert(name);
                    order.push(name);
                    path.pop();
                }
            }
        }
    }
    Ok(order)
}
