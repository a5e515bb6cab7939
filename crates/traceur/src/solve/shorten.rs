//! Shortens a route by looking for quicker ways from each point of it to later ones.

use std::ops::ControlFlow;

use glam::{Vec3, Vec3Swizzles};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use traceur_collide::{Aabb, Pose};

use super::cast::Part;
use super::errand::{Deed, Errand, Leg, Manner};
use super::pilot::Pilot;
use super::run::{Run, mix};
use super::trial::has_footing;
use super::{Progress, length};
use crate::cores;
use crate::mechanism::Kind;

/// It ends after this many passes, or after so many in turn that each save under this share.
const MOST_PASSES: usize = 24;
const IDLE_PASSES: usize = 4;
const WORTHWHILE: f32 = 0.03;

/// The time between marks, in seconds.
const MARK_SECONDS: f32 = 0.4;

/// Feet this near a mark in plan and in height, in metres, are at it.
const AT_MARK_METRES: [f32; 2] = [1.2, 0.5];

/// A thing that the route comes this near, in metres, may be in its way or under it.
const BESIDE_METRES: f32 = 1.0;

/// How many errands are tried from a mark at a time, and how often if none carries its lead on.
const TRIES: usize = 8;
const RETRIES: usize = 6;

/// A leap off the mesh is tried to one of the next so many marks.
const NEAR_MARKS: usize = 12;

/// A point on the route.
struct Mark {
    tick: u64,
    /// The leg that it is in, and how many ticks into that.
    leg: (usize, u32),
    feet: Vec3,
    hand: u64,
    /// The facts that the rest of the route may depend on, by their parts.
    needs: Vec<(usize, u32)>,
    is_finish: bool,
}

impl Mark {
    fn is_met(&self, run: &Run) -> bool {
        let offset = run.character().position - self.feet;
        !self.is_finish
            && offset.xz().length() < AT_MARK_METRES[0]
            && offset.y.abs() < AT_MARK_METRES[1]
            && self.is_ready(run)
    }

    /// Whether only travel lies between the run and this mark.
    fn is_ready(&self, run: &Run) -> bool {
        run.hand() == self.hand
            && self
                .needs
                .iter()
                .all(|&(part, fact)| run.facts[part] == fact)
    }
}

/// The quickest way that is known to a mark, other than the route itself.
#[derive(Clone, Copy)]
struct Arrival {
    from: usize,
    leg: Leg,
    /// How many ticks sooner than the route it is.
    lead: i64,
}

pub struct Shortener<'a> {
    pub start: &'a Run,
    pub parts: &'a [Part],
    pub seed: u64,
}

impl Shortener<'_> {
    /// A route that is no longer than this one.
    pub fn shorten(
        mut self,
        mut route: Vec<Leg>,
        progress: &mut Progress,
        mut watch: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Vec<Leg> {
        let (first, mut idle) = (length(&route), 0);
        for _ in 0..MOST_PASSES {
            if idle == IDLE_PASSES || watch(progress).is_break() {
                break;
            }
            let before = length(&route);
            self.seed = mix(self.seed, 1);
            route = self.pass(&route, |ticks| {
                progress.ticks += ticks;
                watch(progress)
            });
            progress.route = Some([first, length(&route)]);
            let saved = (before - length(&route)) as f32 / before as f32;
            idle = if saved < WORTHWHILE { idle + 1 } else { 0 };
        }
        route
    }

    /// One pass along the route. `spend` is told the ticks simulated, and may end the pass early.
    fn pass(&self, route: &[Leg], mut spend: impl FnMut(u64) -> ControlFlow<()>) -> Vec<Leg> {
        let marks = self.marks(route);
        let mut arrivals: Vec<Option<Arrival>> = vec![None; marks.len()];
        let mut runs: Vec<Option<Run>> = marks.iter().map(|_| None).collect();
        let lead = |arrival: &Option<Arrival>| arrival.map_or(0, |arrival| arrival.lead);
        for at in 0..marks.len() - 1 {
            let lead_ahead =
                |arrivals: &[Option<Arrival>]| arrivals[at + 1..].iter().map(lead).max();
            let own = lead(&arrivals[at]);
            if lead_ahead(&arrivals) > Some(own) || own > 0 && lead_ahead(&arrivals) == Some(own) {
                continue;
            }
            let before = arrivals[at]
                .and_then(|arrival| Some((runs[arrival.from].clone()?, vec![arrival.leg])));
            let (mut run, legs) =
                before.unwrap_or_else(|| (self.start.clone(), prefix(route, marks[at].leg)));
            self.play(&legs, &mut run);
            let mut ticks: u64 = legs.iter().map(|leg| u64::from(leg.ticks)).sum();
            for retry in 0..RETRIES {
                let found = cores::map(TRIES, 1, |count| {
                    let number = retry * TRIES + count;
                    let errand = self.errand(&run, route, &marks[at..], number);
                    (errand, self.attempt(run.clone(), errand, &marks, at))
                });
                for (errand, (spent, met)) in found {
                    ticks += u64::from(spent);
                    for (mark, ticks) in met {
                        let gained =
                            marks[mark].tick as i64 - (run.world.tick() + u64::from(ticks)) as i64;
                        if gained > lead(&arrivals[mark]) {
                            let leg = Leg { errand, ticks };
                            arrivals[mark] = Some(Arrival {
                                from: at,
                                leg,
                                lead: gained,
                            });
                        }
                    }
                }
                if lead_ahead(&arrivals) >= Some(own - own / 16) {
                    break;
                }
            }
            runs[at] = Some(run);
            if spend(ticks).is_break() {
                break;
            }
        }
        let (mut at, mut legs) = (marks.len() - 1, Vec::new());
        while let Some(arrival) = arrivals[at] {
            legs.push(arrival.leg);
            at = arrival.from;
        }
        legs.extend(prefix(route, marks[at].leg).into_iter().rev());
        legs.reverse();
        legs
    }

    fn play(&self, legs: &[Leg], run: &mut Run) {
        for leg in legs {
            Pilot::repeat(leg, run, |_, run| run.take_stock(self.parts));
        }
    }

    /// The start, points with a footing along the route, and the finish.
    fn marks(&self, route: &[Leg]) -> Vec<Mark> {
        let mark = |run: &Run, leg| Mark {
            tick: run.world.tick(),
            leg,
            feet: run.character().position,
            hand: run.hand(),
            needs: run.facts.iter().copied().enumerate().collect(),
            is_finish: run.player().finished.is_some(),
        };
        let mut run = self.start.clone();
        let (mut marks, gap) = (
            vec![mark(&run, (0, 0))],
            (MARK_SECONDS / run.world.dt()) as u64,
        );
        // For each part, how many marks there were when the route was last beside it.
        let mut last_beside = vec![0; self.parts.len()];
        for (number, leg) in route.iter().enumerate() {
            let mut ticks = 0;
            Pilot::repeat(leg, &mut run, |_, run| {
                ticks += 1;
                run.take_stock(self.parts);
                for (part, last) in self.parts.iter().zip(&mut last_beside) {
                    if self.is_beside(run, part) {
                        *last = marks.len();
                    }
                }
                let due =
                    run.world.tick() >= marks[marks.len() - 1].tick + gap || ticks == leg.ticks;
                if due && has_footing(run) || run.player().finished.is_some() {
                    marks.push(mark(run, (number, ticks)));
                }
            });
        }
        // A thing matters for as long as anything that listens to it does.
        for _ in 0..self.parts.len() {
            let before = last_beside.clone();
            for (part, last) in self.parts.iter().zip(&before) {
                part.senders
                    .iter()
                    .for_each(|&sender| last_beside[sender] = last_beside[sender].max(*last));
            }
            if before == last_beside {
                break;
            }
        }
        for (at, mark) in marks.iter_mut().enumerate() {
            mark.needs.retain(|&(part, _)| at < last_beside[part]);
        }
        marks
    }

    /// What is collected goes everywhere with the player.
    fn is_beside(&self, run: &Run, part: &Part) -> bool {
        let Some(thing) = self.start.world.thing(part.id) else {
            return false;
        };
        let capsule = run.character().capsule(&run.player().tuning);
        let near = |pose: Pose| {
            let centre = pose.inverse().apply(capsule.centre());
            let reach = BESIDE_METRES + capsule.bounds().size().y / 2.0;
            thing
                .entity()
                .bounds()
                .grown(reach)
                .overlaps(Aabb::around([centre]))
        };
        let now = run.world.thing(part.id).map(|thing| thing.pose());
        part.gives
            || part.kind != Kind::Point && (near(thing.entity().pose) || now.is_some_and(near))
    }

    /// Something to try from the first of `marks`: what the route does next, or a dash for a later one.
    fn errand(&self, run: &Run, route: &[Leg], marks: &[Mark], number: usize) -> Errand {
        let random = &mut Pcg32::seed_from_u64(mix(mix(self.seed, marks[0].tick), number as u64));
        let ready = marks.iter().rposition(|mark| mark.is_ready(run));
        let furthest = ready.unwrap_or(0).clamp(1, marks.len() - 1);
        let near = 1 + (furthest as f32 * random.random::<f32>() * random.random::<f32>()) as usize;
        let (retrying, any) = (number >= TRIES, Manner::any(&run.player().tuning, random));
        let plain = if retrying { any } else { Manner::PLAIN };

        let as_before = |at: usize| route[marks[at.min(marks.len() - 1)].leg.0].errand;
        let to = |at: usize, manner| {
            Errand::to(
                marks[at.min(furthest)].feet,
                Manner {
                    brakes: false,
                    ..manner
                },
            )
        };
        let mut errand = match number % TRIES {
            0 => as_before(1),
            // The errand that next changes something.
            1 => as_before(furthest + 1),
            2 => to(furthest, plain),
            3 => as_before(near.min(NEAR_MARKS / 2)),
            4 => to(near.min(NEAR_MARKS), any),
            5 => to(near, any),
            _ => to(near, plain),
        };
        let colours = errand.manner.colours;
        match (number % TRIES, retrying) {
            (0, true) => errand.manner = Manner { colours, ..any },
            (1, _) => {
                (errand.delay, errand.by_mesh, errand.manner) =
                    (0.0, true, Manner { colours, ..plain })
            }
            (3, true) => errand.delay = 3.0 * random.random::<f32>(),
            (4, _) => errand.by_mesh = false,
            (5, true) => errand.deed = Deed::Ride,
            _ => {}
        }
        errand
    }

    /// Plays an errand. Gives the ticks that it took, and when it met each mark after `from`.
    fn attempt(
        &self,
        mut run: Run,
        errand: Errand,
        marks: &[Mark],
        from: usize,
    ) -> (u32, Vec<(usize, u32)>) {
        let (mut pilot, mut met, mut ticks) = (Pilot::new(errand, &run), Vec::new(), 0);
        while let Some(input) = pilot.input(&run) {
            ticks += 1;
            if !run.step(input) {
                break;
            }
            if run.player().finished.is_some() {
                met.push((marks.len() - 1, ticks));
                break;
            }
            if has_footing(&run) {
                run.take_stock(self.parts);
                let new =
                    |at: &usize| marks[*at].is_met(&run) && met.iter().all(|(mark, _)| mark != at);
                let reached: Vec<usize> = (from + 1..marks.len()).filter(new).collect();
                met.extend(reached.into_iter().map(|mark| (mark, ticks)));
            }
        }
        (ticks, met)
    }
}

/// The route as far as so many ticks into a leg.
fn prefix(route: &[Leg], (leg, ticks): (usize, u32)) -> Vec<Leg> {
    let mut legs = route[..=leg].to_vec();
    legs[leg].ticks = ticks;
    legs
}
