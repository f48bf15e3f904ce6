//! Teams: each is an entity with a score, goals and lives, and every frog is a member of one.

use std::collections::BTreeMap;

use bevy::prelude::*;
use tugpond_shared::state::PlayerId;
use tugpond_shared::status::{Progress, Score};

use super::setup::{Assists, Party};
use super::world::Rules;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(add_points)
        .add_observer(join_smallest_team)
        .add_observer(leave_team);
}

#[derive(Component, Clone, Default)]
pub(super) struct Team {
    pub(super) score: Score,
    /// Bays filled, or frogs that are home.
    pub(super) bays: Progress,
    pub(super) nuggets: Progress,
    lives_spent: BTreeMap<PlayerId, u16>,
    /// What those who left had spent, so that joining again wins no lives back. It goes by the
    /// machine, since a newcomer gets a leaver's number.
    debts: Vec<(Party, u16)>,
    pub(super) is_out_of_lives: bool,
}

#[derive(Component, Clone, Copy)]
#[relationship(relationship_target = Members)]
pub(super) struct InTeam(pub(super) Entity);

/// A team with no members does not have it.
#[derive(Component)]
#[relationship_target(relationship = InTeam)]
pub(super) struct Members(Vec<Entity>);

/// One player's share of the score.
#[derive(Component, Clone, Copy, Default)]
pub(super) struct Points(pub(super) Score);

#[derive(EntityEvent)]
pub(super) struct Scored {
    /// The frog.
    pub(super) entity: Entity,
    pub(super) points: Score,
}

impl Team {
    /// A team that has just begun a level with these goals.
    pub(super) fn needing(bays: u16, nuggets: u16) -> Team {
        let [bays, nuggets] = [bays, nuggets].map(|needed| Progress { done: 0, needed });
        Team {
            bays,
            nuggets,
            ..default()
        }
    }

    /// The same team, with its score and lives, and its goals yet to be met.
    pub(super) fn carried_over(mut self) -> Team {
        (self.bays.done, self.nuggets.done, self.is_out_of_lives) = (0, 0, false);
        self
    }

    pub(super) fn has_won(&self) -> bool {
        let has_goals = self.bays.needed > 0 || self.nuggets.needed > 0;
        has_goals && self.bays.is_met() && self.nuggets.is_met()
    }

    pub(super) fn add_points(&mut self, points: Score) {
        self.score.0 = self.score.0.saturating_add(points.0);
    }

    /// What is left of one player's share of `each` lives.
    pub(super) fn lives_of(&self, player: PlayerId, each: u16) -> u16 {
        each.saturating_sub(self.lives_spent.get(&player).copied().unwrap_or(0))
    }

    /// The pool of these players' shares, as the HUD shows it.
    pub(super) fn lives(&self, players: impl Iterator<Item = PlayerId>, each: u16) -> u16 {
        if self.is_out_of_lives {
            return 0;
        }
        // Somebody's leaving never ends the game for the others.
        self.pool(players, each).max(1)
    }

    /// Takes a life from `player`'s own share, if that has any.
    pub(super) fn spend_life(
        &mut self,
        player: PlayerId,
        players: impl Iterator<Item = PlayerId>,
        each: u16,
    ) {
        let spent = self.lives_spent.entry(player).or_default();
        *spent = each.min(*spent + 1);
        self.is_out_of_lives = self.pool(players, each) == 0;
    }

    fn pool(&self, players: impl Iterator<Item = PlayerId>, each: u16) -> u16 {
        (players.map(|player| self.lives_of(player, each))).fold(0, u16::saturating_add)
    }
}

/// The teams in play, in the order in which the mode gave them.
#[derive(Resource, Default, Deref)]
pub(super) struct Teams(Vec<Entity>);

/// Each player's share of the lives, unless they are not being counted.
pub(super) fn lives_each(rules: &Rules, assists: &Assists) -> Option<u16> {
    rules.lives_each.filter(|_| !assists.unlimited_lives)
}

/// Puts `teams` in place of those there were, and deals the players out among them.
pub(super) fn form_teams(world: &mut World, teams: Vec<Team>) {
    let old = world.remove_resource::<Teams>().unwrap_or_default();
    let new: Vec<Entity> = teams
        .into_iter()
        .map(|team| world.spawn(team).id())
        .collect();
    let mut players: Vec<(PlayerId, Entity)> = (world.query::<(&PlayerId, Entity)>().iter(world))
        .map(|(player, frog)| (*player, frog))
        .collect();
    players.sort_by_key(|(player, _)| *player);
    for ((_, frog), team) in players.into_iter().zip(new.iter().cycle()) {
        world.entity_mut(frog).insert(InTeam(*team));
    }
    for team in old.0 {
        world.despawn(team);
    }
    world.insert_resource(Teams(new));
}

pub(super) fn clear_points(world: &mut World) {
    for mut points in world.query::<&mut Points>().iter_mut(world) {
        *points = Points::default();
    }
}

fn join_smallest_team(
    joined: On<Add, PlayerId>,
    mut commands: Commands,
    teams: Res<Teams>,
    members: Query<&Members>,
    players: Query<(&PlayerId, &Party)>,
    mut records: Query<&mut Team>,
) {
    let size = |team: &&Entity| members.get(**team).map_or(0, |members| members.len());
    if let Some(team) = teams.iter().min_by_key(size) {
        commands.entity(joined.entity).insert(InTeam(*team));
        if let (Ok(mut team), Ok((player, party))) =
            (records.get_mut(*team), players.get(joined.entity))
            && let Some(index) = team.debts.iter().position(|(debtor, _)| debtor == party)
        {
            let (_, spent) = team.debts.remove(index);
            team.lives_spent.insert(*player, spent);
        }
    }
}

fn leave_team(
    left: On<Remove, PlayerId>,
    players: Query<(&PlayerId, &Party, &InTeam)>,
    mut teams: Query<&mut Team>,
) {
    if let Ok((player, party, in_team)) = players.get(left.entity)
        && let Ok(mut team) = teams.get_mut(in_team.0)
        && let Some(spent) = team.lives_spent.remove(player)
    {
        team.debts.push((*party, spent));
    }
}

fn add_points(
    scored: On<Scored>,
    rules: Res<Rules>,
    assists: Res<Assists>,
    mut teams: Query<&mut Team>,
    mut frogs: Query<(&mut Points, &PlayerId, &InTeam)>,
) {
    let Ok((mut points, player, in_team)) = frogs.get_mut(scored.entity) else {
        return;
    };
    let Ok(mut team) = teams.get_mut(in_team.0) else {
        return;
    };
    // A player who has spent their share plays on beside the others, but for no points.
    if lives_each(&rules, &assists).is_none_or(|each| team.lives_of(*player, each) > 0) {
        team.add_points(scored.points);
        points.0.0 = points.0.0.saturating_add(scored.points.0);
    }
}
