//! The search, in rounds. A round's jobs run side by side against the archive as it stood, and are
//! then filed in order, so the result does not depend on the number of threads.

use std::sync::Arc;

use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::archive::Archive;
use super::cast::Part;
use super::choice::{self, Job, Purpose};
use super::errand::Leg;

use super::plan::Planner;
use super::run::{Run, mix};
use super::trial::{self, Outcome, Sighting};
use crate::cores;
use crate::navigation::Navigator;

/// The fewest and the most jobs in a round. Small rounds learn sooner; large ones fill more cores.
const ROUND: [usize; 2] = [16, 128];

/// A round has one job for each so many that have been done.
const ROUND_GROWTH: usize = 200;

/// How many trials a job makes from its state.
const TRIALS: usize = 4;

pub struct Search<'a> {
    pub archive: Archive,
    pub parts: &'a [Part],
    navigator: Navigator,
    seed: u64,
    jobs: usize,
    /// How many ticks have been simulated.
    pub ticks: u64,
}

struct Done {
    job: Job,
    node: u32,
    run: Arc<Run>,
    outcomes: Vec<Outcome>,
    ticks: u64,
}

impl<'a> Search<'a> {
    pub fn new(start: &Run, parts: &'a [Part], seed: u64) -> Self {
        Self {
            archive: Archive::new(start.clone(), &Sighting::of(start, parts, 0, false)),
            parts,
            navigator: start.world.navigator(&start.player().tuning.body),
            seed,
            jobs: 0,
            ticks: 0,
        }
    }

    /// Runs a round, or as many of its trials as `goes_on` allows: in a large level a round takes
    /// seconds. Returns the quickest route that it found, if any.
    pub fn round(&mut self, goes_on: &(dyn Fn() -> bool + Sync)) -> Option<Vec<Leg>> {
        let count = (self.jobs / ROUND_GROWTH).clamp(ROUND[0], ROUND[1]);
        let weights = choice::stage_weights(&self.archive);
        let results = cores::map(count, 1, |at| {
            goes_on().then(|| self.work(self.jobs + at, &weights, goes_on))
        });
        self.jobs += count;
        let routes = results
            .into_iter()
            .flatten()
            .flat_map(|done| self.file(done));
        routes.min_by_key(|route| route.iter().map(|leg| leg.ticks).sum::<u32>())
    }

    fn work(&self, number: usize, weights: &[f32], goes_on: &dyn Fn() -> bool) -> Done {
        let (archive, parts) = (&self.archive, self.parts);
        let random = &mut Pcg32::seed_from_u64(mix(mix(1, self.seed), number as u64));
        let job = choice::choose(archive, parts, weights, random);
        let stage = &archive.stages[job.stage];
        let node = stage.visits[job.visit].variants[job.variant].node;
        let (mut run, mut ticks) = archive.revisit(node);
        if run.facts != stage.facts {
            Arc::make_mut(&mut run).facts.clone_from(&stage.facts);
        }
        let mut planner = Planner {
            archive,
            parts,
            mesh: self.navigator.mesh(),
            stage,
            random,
        };
        let trial = |_| {
            let mut counts = 0..;
            trial::play(Run::clone(&run), parts, archive, |run| {
                planner.errand(run, job.purpose, counts.next()?)
            })
        };
        let outcomes: Vec<Outcome> = (0..TRIALS).take_while(|_| goes_on()).map(trial).collect();
        // A trial that plays no tick still counts, so that the budget always runs out.
        let legs = outcomes.iter().flat_map(|outcome| &outcome.legs);
        ticks += legs.map(|(leg, _)| u64::from(leg.ticks) + 1).sum::<u64>();
        Done {
            job,
            node,
            run,
            outcomes,
            ticks,
        }
    }

    /// Files a job's results, and gives the routes among them.
    fn file(&mut self, done: Done) -> Vec<Vec<Leg>> {
        let (job, archive) = (done.job, &mut self.archive);
        self.ticks += done.ticks;
        archive.keep_snapshot(done.node, done.run);
        let stage = &mut archive.stages[job.stage];
        stage.dry += 1;
        if let Purpose::Part(at) = job.purpose {
            stage.tries[at] += 1;
        }
        let visit = &mut stage.visits[job.visit];
        visit.tries += 1;
        visit.variants[job.variant].tries += 1;
        archive.sites[visit.site].tries += 1;

        let mut routes = Vec::new();
        for outcome in &done.outcomes {
            if archive.add(done.node, (job.stage, job.visit), outcome) {
                archive.stages[job.stage].dry /= 2;
            }
            if outcome.finished {
                let mut route = archive.route(done.node);
                route.extend(outcome.legs.iter().map(|(leg, _)| leg));
                routes.push(route);
            }
        }
        routes
    }
}
