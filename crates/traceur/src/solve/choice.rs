//! Chooses which state to go back to, and what for.

use rand::RngExt;
use rand_pcg::Pcg32;

use super::archive::{Archive, Stage};
use super::cast::Part;
use crate::mechanism::Kind;

/// A stage's weight halves after this many jobs that gain nothing.
const DRY_JOBS: f32 = 40.0;

/// Each fact by which a stage is behind the best divides its weight by this.
const BEHIND: f32 = 1.6;

/// How many visits are compared to choose the least tried, and the nearest to a part.
const SAMPLES: [usize; 2] = [12, 160];

/// A place that has been tried once more is as good as one this many metres further from the part.
const METRES_A_TRY: f32 = 1.5;

/// What a job sets out to do.
#[derive(Clone, Copy)]
pub enum Purpose {
    /// Reach ground that this stage has not.
    Explore,
    /// Work or pass this part.
    Part(usize),
    /// Repeat this feat.
    Feat(usize),
}

/// A state to go back to.
#[derive(Clone, Copy)]
pub struct Job {
    pub stage: usize,
    pub visit: usize,
    pub variant: usize,
    pub purpose: Purpose,
}

/// How likely each stage is to be chosen: the more it has done and the more lately, the likelier.
pub fn stage_weights(archive: &Archive) -> Vec<f32> {
    let best = archive
        .stages
        .iter()
        .map(|stage| stage.progress)
        .max()
        .unwrap_or(0);
    let weight = |stage: &Stage| {
        let behind = libm::powf(BEHIND, (best - stage.progress).min(40) as f32);
        // A stage with few places is soon spent.
        let patience = DRY_JOBS.min(2.0 + stage.visits.len() as f32);
        1.0 / (behind * (1.0 + stage.dry as f32 / patience))
    };
    archive.stages.iter().map(weight).collect()
}

/// A number, with chances in proportion to `weights`.
pub fn weighted(weights: impl Iterator<Item = f32> + Clone, random: &mut Pcg32) -> Option<usize> {
    let mut left = weights.clone().sum::<f32>() * random.random::<f32>();
    weights.into_iter().position(|weight| {
        left -= weight;
        left < 0.0
    })
}

/// Of a few numbers below `count`, which favour the latest, the one that scores least.
fn tournament(
    count: usize,
    samples: usize,
    random: &mut Pcg32,
    score: impl Fn(usize) -> f32,
) -> usize {
    let entrants = (0..samples).map(|round| {
        let among = if round % 4 == 0 { count.min(32) } else { count };
        let at = count - 1 - random.random_range(0..among);
        (at, score(at) * random.random_range(1.0..1.3))
    });
    entrants
        .min_by(|one, other| one.1.total_cmp(&other.1))
        .map_or(0, |winner| winner.0)
}

/// Of twenty jobs, four push the frontier of the whole search, three repeat feats, eight go to
/// parts and the rest explore a stage.
pub fn choose(archive: &Archive, parts: &[Part], weights: &[f32], random: &mut Pcg32) -> Job {
    let number = weighted(weights.iter().copied(), random).unwrap_or(0);
    let stage = &archive.stages[number];
    let in_stage = |(visit, purpose)| (number, visit, purpose);
    let chosen = match random.random_range(0..20) {
        0..4 => Some(least_tried_anywhere(archive, random)),
        4..7 => feat(archive, stage, random).map(in_stage),
        7..15 => part(archive, stage, parts, random).map(in_stage),
        _ => None,
    };
    let (stage, visit, purpose) = chosen.unwrap_or_else(|| {
        let tries = |at: usize| {
            let visit = &stage.visits[at];
            (1 + 2 * visit.tries + archive.sites[visit.site].tries) as f32
        };
        in_stage((
            tournament(stage.visits.len(), SAMPLES[0], random, tries),
            Purpose::Explore,
        ))
    });
    let variants = &archive.stages[stage].visits[visit].variants;
    let fresh = variants
        .iter()
        .map(|variant| 1.0 / (1.0 + variant.tries as f32));
    Job {
        stage,
        visit,
        variant: weighted(fresh, random).unwrap_or(0),
        purpose,
    }
}

fn least_tried_anywhere(archive: &Archive, random: &mut Pcg32) -> (usize, usize, Purpose) {
    let tries = |at: usize| 1.0 + archive.sites[at].tries as f32;
    let site = tournament(archive.sites.len(), SAMPLES[0], random, tries);
    let (stage, visit) = archive.sites[site].best;
    (stage, visit, Purpose::Explore)
}

/// A feat that begins where this stage has been, and ends where it has not.
fn feat(archive: &Archive, stage: &Stage, random: &mut Pcg32) -> Option<(usize, Purpose)> {
    (0..archive.feats.len().min(SAMPLES[1])).find_map(|_| {
        let at = random.random_range(0..archive.feats.len());
        let feat = &archive.feats[at];
        let visit = stage
            .places
            .get(&feat.from)
            .filter(|_| !stage.places.contains_key(&feat.to))?;
        Some((*visit, Purpose::Feat(at)))
    })
}

/// A part that is worth a try, and a visit near it.
fn part(
    archive: &Archive,
    stage: &Stage,
    parts: &[Part],
    random: &mut Pcg32,
) -> Option<(usize, Purpose)> {
    let weights = (0..parts.len()).map(|at| {
        let tries = 1.0 + stage.tries[at] as f32;
        appeal(archive, stage, &parts[at], at) / (tries * tries.sqrt())
    });
    let at = weighted(weights, random)?;
    let score = |visit: usize| {
        let visit = &stage.visits[visit];
        let offset = parts[at].centre - visit.feet;
        // A climb is harder than a drop.
        3.0 + offset.length() + offset.y.max(0.0) + METRES_A_TRY * visit.tries as f32
    };
    let samples = random.random_range(1..=SAMPLES[1]);
    Some((
        tournament(stage.visits.len(), samples, random, score),
        Purpose::Part(at),
    ))
}

/// How much a part is worth going to in a stage.
pub fn appeal(archive: &Archive, stage: &Stage, part: &Part, at: usize) -> f32 {
    let fact = stage.facts[at];
    let untouched = fact == archive.stages[0].facts[at];
    let just_changed = fact != archive.stages[stage.parent].facts[at];
    match () {
        _ if part.is_finish => 12.0,
        _ if part.kind == Kind::Point && !part.spawns => 0.0,
        _ if just_changed && part.is_remote => 6.0,
        _ if part.is_workable() && untouched => 2.0,
        _ if part.is_workable() || !untouched => 0.1,
        _ => 0.02,
    }
}
