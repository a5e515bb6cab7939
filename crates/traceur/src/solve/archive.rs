//! All that the search has reached: for each stage of the puzzle and each place, a few ways there.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

use glam::{IVec3, Vec3};
use smallvec::SmallVec;

use super::errand::{Errand, Leg};
use super::pilot::Pilot;
use super::run::Run;
use super::trial::{Outcome, Sighting};

/// The size of a place, in metres.
const PLACE_METRES: Vec3 = Vec3::new(2.0, 1.0, 2.0);

/// The most ways to one place that a stage keeps.
const MOST_VARIANTS: usize = 6;

/// A way that has been tried this often gives place to another of its kind.
const WORN_TRIES: u32 = 4;

/// The other may take this many seconds longer than the quickest.
const DAWDLE_SECONDS: f32 = 8.0;

/// The most nodes, at about 200 bytes each. At the bound only new ground is added.
const MOST_NODES: usize = 2_000_000;

/// The most facts that stages hold between them, with the same result at the bound.
const MOST_FACTS: usize = 30_000_000;

/// About how many bytes of snapshots are kept. The others are played to again when needed.
const SNAPSHOT_BYTES: usize = 400 << 20;

pub fn place(feet: Vec3) -> IVec3 {
    // Floors are often at round heights, and feet are just above them.
    ((feet + Vec3::Y * 0.3) / PLACE_METRES).floor().as_ivec3()
}

/// A state that has been reached, as the way to it from another.
pub struct Node {
    /// The start has neither.
    pub from: Option<(u32, Leg)>,
    pub snapshot: Option<Arc<Run>>,
}

/// One kind of arrival at a place: its mode, its speed and what was moving nearby.
#[derive(Clone, Copy)]
pub struct Variant {
    kind: u64,
    pub node: u32,
    cost: f32,
    pub tries: u32,
}

/// A place, in one stage.
pub struct Visit {
    pub feet: Vec3,
    /// Its number among all places.
    pub site: usize,
    pub tries: u32,
    least_cost: f32,
    pub variants: SmallVec<[Variant; 2]>,
}

/// One state of the puzzle.
pub struct Stage {
    pub facts: Vec<u32>,
    /// The stage that it was first reached from.
    pub parent: usize,
    /// How many facts differ from the start's.
    pub progress: u32,
    /// How many jobs it has had since it last reached a place before any better stage.
    pub dry: u32,
    /// How many jobs have gone to each part.
    pub tries: Vec<u32>,
    pub visits: Vec<Visit>,
    pub places: HashMap<IVec3, usize>,
}

/// A place, in any stage.
pub struct Site {
    pub feet: Vec3,
    pub tries: u32,
    /// The stage of most progress that has been here, and its visit.
    pub best: (usize, usize),
}

/// Errands that once led somewhere new, and so may again in a later stage.
pub struct Feat {
    pub from: IVec3,
    pub to: IVec3,
    pub errands: Vec<Errand>,
}

#[derive(Default)]
pub struct Archive {
    pub nodes: Vec<Node>,
    pub stages: Vec<Stage>,
    pub stage_numbers: HashMap<u64, usize>,
    pub sites: Vec<Site>,
    pub site_numbers: HashMap<IVec3, usize>,
    pub feats: Vec<Feat>,
    /// Each state that each part has been seen in.
    known_facts: HashSet<(usize, u32)>,
    /// The nodes that have snapshots, oldest first, but for the start.
    snapshots: VecDeque<u32>,
    snapshot_room: usize,
}

impl Archive {
    pub fn new(start: Run, sighting: &Sighting) -> Self {
        let world = &start.world;
        let bytes = 4000 + 700 * world.things().count() + 400 * world.scene().solids().count();
        let mut archive = Self {
            nodes: vec![Node {
                from: None,
                snapshot: Some(Arc::new(start)),
            }],
            snapshot_room: (SNAPSHOT_BYTES / bytes).max(64),
            ..Self::default()
        };
        archive.file(sighting, 0, 0);
        archive
    }

    /// The state at a node, and how many ticks it took to get it.
    pub fn revisit(&self, node: u32) -> (Arc<Run>, u64) {
        let (mut legs, mut at) = (Vec::new(), &self.nodes[node as usize]);
        while let (None, Some((parent, leg))) = (&at.snapshot, &at.from) {
            legs.push(leg);
            at = &self.nodes[*parent as usize];
        }
        let mut run = at.snapshot.clone().expect("the start keeps its snapshot");
        for leg in legs.iter().rev() {
            Pilot::repeat(leg, Arc::make_mut(&mut run), |_, _| {});
        }
        (run, legs.iter().map(|leg| u64::from(leg.ticks)).sum())
    }

    /// The legs from the start to a node.
    pub fn route(&self, node: u32) -> Vec<Leg> {
        let from = |node: u32| self.nodes[node as usize].from;
        let back = std::iter::successors(from(node), |&(parent, _)| from(parent));
        let mut legs: Vec<Leg> = back.map(|(_, leg)| leg).collect();
        legs.reverse();
        legs
    }

    /// The legs from the start to a site, in the best stage that has been there.
    pub fn route_to_site(&self, site: usize) -> Vec<Leg> {
        let (stage, visit) = self.sites[site].best;
        self.route(self.stages[stage].visits[visit].variants[0].node)
    }

    pub fn keep_snapshot(&mut self, node: u32, run: Arc<Run>) {
        if self.nodes[node as usize].snapshot.replace(run).is_none() {
            self.snapshots.push_back(node);
        }
        if self.snapshots.len() > self.snapshot_room
            && let Some(oldest) = self.snapshots.pop_front()
        {
            self.nodes[oldest as usize].snapshot = None;
        }
    }

    /// The slot that a sighting would take, as a number among its visit's variants.
    fn slot(visit: &Visit, sighting: &Sighting) -> Option<usize> {
        let same = visit
            .variants
            .iter()
            .position(|variant| variant.kind == sighting.kind);
        let worn = |&at: &usize| {
            visit.variants[at].tries >= WORN_TRIES
                && sighting.cost < visit.least_cost + DAWDLE_SECONDS
        };
        match same {
            Some(at) if sighting.cost < visit.variants[at].cost - 0.25 => Some(at),
            Some(at) => Some(at).filter(worn),
            None if visit.variants.len() < MOST_VARIANTS => Some(visit.variants.len()),
            None => (0..MOST_VARIANTS)
                .max_by_key(|&at| visit.variants[at].tries)
                .filter(|&at| visit.variants[at].tries > 0),
        }
    }

    /// Whether a sighting adds anything.
    pub fn wants(&self, sighting: &Sighting) -> bool {
        let place = place(sighting.feet);
        let stage = self
            .stage_numbers
            .get(&sighting.stage)
            .map(|&at| &self.stages[at]);
        let visit = stage.and_then(|stage| Some(&stage.visits[*stage.places.get(&place)?]));
        if self.nodes.len() >= MOST_NODES || self.stages.len() * sighting.facts.len() >= MOST_FACTS
        {
            return !self.site_numbers.contains_key(&place);
        }
        visit.is_none_or(|visit| Self::slot(visit, sighting).is_some())
    }

    /// Adds what a trial from `node` saw. Returns whether that was progress.
    pub fn add(
        &mut self,
        mut node: u32,
        (stage, visit): (usize, usize),
        outcome: &Outcome,
    ) -> bool {
        let last = outcome
            .legs
            .iter()
            .rposition(|(_, sightings)| !sightings.is_empty());
        let (mut gained, mut feat) = (false, None);
        for (count, (leg, sightings)) in outcome.legs[..last.map_or(0, |at| at + 1)]
            .iter()
            .enumerate()
        {
            for sighting in sightings {
                if !self.wants(sighting) {
                    continue;
                }
                let known = (self.sites.len(), self.known_facts.len());
                let ticks = sighting.ticks;
                let added = self.grow(node, Leg { ticks, ..*leg });
                gained |= self.file(sighting, added, stage);
                if sighting.leapt && known.0 < self.sites.len() || known.1 < self.known_facts.len()
                {
                    feat = feat.or(Some((count, place(sighting.feet))));
                }
            }
            if Some(count) != last {
                node = self.grow(node, *leg);
            }
        }
        if let Some((count, to)) = feat {
            self.feats.push(Feat {
                from: place(self.stages[stage].visits[visit].feet),
                to,
                errands: outcome.legs[..=count]
                    .iter()
                    .map(|(leg, _)| leg.errand)
                    .collect(),
            });
        }
        gained
    }

    fn grow(&mut self, parent: u32, leg: Leg) -> u32 {
        self.nodes.push(Node {
            from: Some((parent, leg)),
            snapshot: None,
        });
        self.nodes.len() as u32 - 1
    }

    /// Lists a node under its stage and place. Returns whether no stage as good had been there.
    fn file(&mut self, sighting: &Sighting, node: u32, parent: usize) -> bool {
        let number = *self
            .stage_numbers
            .entry(sighting.stage)
            .or_insert(self.stages.len());
        if number == self.stages.len() {
            let facts = sighting.facts.to_vec();
            let first = self.stages.first().map_or(&facts, |first| &first.facts);
            self.known_facts.extend(facts.iter().copied().enumerate());
            self.stages.push(Stage {
                parent,
                progress: facts
                    .iter()
                    .zip(first)
                    .filter(|(now, was)| now != was)
                    .count() as u32,
                dry: 0,
                tries: vec![0; facts.len()],
                visits: Vec::new(),
                places: HashMap::new(),
                facts,
            });
        }
        let (feet, place) = (sighting.feet, place(sighting.feet));
        let (progress, count) = (
            self.stages[number].progress,
            self.stages[number].visits.len(),
        );
        let at = *self.stages[number].places.entry(place).or_insert(count);
        let mut gained = false;
        if at == count {
            let best = (number, at);
            let site = *self.site_numbers.entry(place).or_insert(self.sites.len());
            gained = (self.sites.get(site))
                .is_none_or(|site| self.stages[site.best.0].progress < progress);
            match self.sites.get_mut(site) {
                None => self.sites.push(Site {
                    feet,
                    tries: 0,
                    best,
                }),
                Some(site) if gained => site.best = best,
                Some(_) => {}
            }
            self.stages[number].visits.push(Visit {
                feet,
                site,
                tries: 0,
                least_cost: sighting.cost,
                variants: SmallVec::new(),
            });
        }
        let visit = &mut self.stages[number].visits[at];
        let variant = Variant {
            kind: sighting.kind,
            node,
            cost: sighting.cost,
            tries: 0,
        };
        match Self::slot(visit, sighting).and_then(|slot| visit.variants.get_mut(slot)) {
            Some(slot) => *slot = variant,
            None => visit.variants.push(variant),
        }
        visit.least_cost = visit.least_cost.min(sighting.cost);
        gained
    }
}
