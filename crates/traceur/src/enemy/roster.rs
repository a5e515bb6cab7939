//! Everyone who can be a target, by team and by place.

use glam::Vec3;
use smallvec::{SmallVec, smallvec};
use traceur_collide::Capsule;

use crate::combat::Team;
use crate::grid::Grid;
use crate::{Who, World};

/// A side of no more than this many is quicker to go through than to put in a grid.
const FEW: usize = 64;

/// Somebody in range, after the square of their distance.
pub(super) type Foe = (f32, Who, Capsule);

/// It is drawn up once a tick, if anyone looks.
#[derive(Default)]
pub(super) struct Roster(Option<SmallVec<[Side; 2]>>);

struct Side {
    team: Team,
    members: SmallVec<[(Who, Capsule); 4]>,
    /// One for each width of column that has been needed, in metres.
    grids: Vec<(u32, Grid)>,
}

impl Roster {
    /// Those of other teams whose centres are within `range` of `centre`.
    pub fn foes(
        &mut self,
        world: &World,
        team: &Team,
        centre: Vec3,
        range: f32,
    ) -> SmallVec<[Foe; 4]> {
        let mut foes = SmallVec::new();
        let sides = self.0.get_or_insert_with(|| sides(world));
        for side in sides.iter_mut().filter(|side| side.team != *team) {
            side.around(centre, range, |who, capsule| {
                let distance = capsule.centre().distance_squared(centre);
                if distance <= range * range {
                    foes.push((distance, who, capsule));
                }
            });
        }
        foes
    }
}

impl Side {
    /// Offers at least the members within `range` of `centre`, once each.
    fn around(&mut self, centre: Vec3, range: f32, mut offer: impl FnMut(Who, Capsule)) {
        if self.members.len() <= FEW {
            return self
                .members
                .iter()
                .for_each(|&(who, capsule)| offer(who, capsule));
        }
        let width = (range as u32 + 1).next_power_of_two();
        let known = self.grids.iter().position(|grid| grid.0 == width);
        let index = known.unwrap_or_else(|| {
            let centres = self.members.iter().map(|member| member.1.centre());
            self.grids.push((width, Grid::new(width as f32, centres)));
            self.grids.len() - 1
        });
        for &at in self.grids[index].1.around(centre).into_iter().flatten() {
            let (who, capsule) = self.members[at as usize];
            offer(who, capsule);
        }
    }
}

fn sides(world: &World) -> SmallVec<[Side; 2]> {
    let mut sides = SmallVec::<[Side; 2]>::new();
    let mut add = |who, team: &Team, capsule| match sides.iter_mut().find(|side| side.team == *team)
    {
        Some(side) => side.members.push((who, capsule)),
        None => sides.push(Side {
            team: team.clone(),
            members: smallvec![(who, capsule)],
            grids: Vec::new(),
        }),
    };
    for (id, player) in world
        .players()
        .filter(|(_, player)| player.health.is_alive())
    {
        let capsule = player.character.capsule(&player.tuning);
        add(Who::Player(id), &player.arms.team, capsule);
    }
    for (&number, target) in &world.enemies.host_targets {
        add(Who::Host(number), &target.team, target.capsule);
    }
    let mut teams = world.enemies.living.values().map(|enemy| &enemy.team);
    if teams
        .next()
        .is_some_and(|first| teams.any(|team| team != first))
    {
        for (id, enemy) in world.enemies() {
            add(Who::Enemy(id), &enemy.team, enemy.capsule());
        }
    }
    sides
}
