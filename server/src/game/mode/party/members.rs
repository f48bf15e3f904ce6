//! Who has a place in the party: humans who come and go, and the bots that play beside or for them.

use bevy::prelude::*;
use tugpond_shared::message::Announcement;
use tugpond_shared::party::{MAX_FROGS, MAX_PER_SIDE, Member, PartyStage, Strength};
use tugpond_shared::state::PlayerId;
use tugpond_shared::text::PlayerName;

use super::bots::set_pilot;
use super::state::{BotRole, PartyState};
use crate::game::frog::{self, Frog, Life, Roster};
use crate::game::setup::Party;
use crate::game::world::Outbox;

/// No connection has this number.
const BOTS_MACHINE: Party = Party(u64::MAX);
const BOT_NAMES: [&str; MAX_FROGS] = [
    "Pip", "Moss", "Burr", "Newt", "Sedge", "Dab", "Teal", "Wick",
];

/// Queues everyone who is on the server as a party starts, and adds the plan's bots.
pub(super) fn gather(world: &mut World) {
    let mut players = Vec::from_iter(
        (world.query::<(&PlayerId, &Life)>().iter(world)).map(|(id, life)| (*id, life.is_absent())),
    );
    players.sort_unstable();
    for (player, is_away) in players {
        join(world, player);
        set_away(world, player, is_away);
    }
    for strength in world.resource::<PartyState>().plan.bots.clone() {
        add_bot(world, strength, BotRole::Invited);
    }
}

pub(super) fn disband(world: &mut World) {
    dismiss_bots(world, |_| true);
    let party = world.resource::<PartyState>();
    let members = party.status.members.iter().map(|member| &member.player);
    let players = members.chain(&party.waiting);
    for (player, is_away) in Vec::from_iter(players.map(|it| (*it, party.away.contains(it)))) {
        set_pilot(world, player, None);
        set_absent(world, player, is_away);
    }
}

/// A new player waits, out of sight, for a place. Without a party it does nothing.
pub(in crate::game) fn join(world: &mut World, player: PlayerId) {
    if let Some(mut party) = world.get_resource_mut::<PartyState>() {
        party.waiting.push_back(player);
        set_absent(world, player, true);
    }
}

/// For a player who is leaving. True if a bot plays on with the frog, which must then stay.
pub(in crate::game) fn take_over(world: &mut World, player: PlayerId) -> bool {
    let Some(mut party) = world.get_resource_mut::<PartyState>() else {
        return false;
    };
    party.waiting.retain(|other| *other != player);
    party.away.remove(&player);
    let is_in_round = party.status.stage != PartyStage::Lobby && party.status.result.is_none();
    if !is_in_round || party.status.member(player).is_none() {
        forget(world, player);
        return false;
    }
    party.bots.insert(player, BotRole::Replacement);
    let strength = party.plan.strength;
    set_pilot(world, player, Some(strength));
    let name = PlayerName::new(&format!("Bot for {}", name_of(world, player)));
    if let Some(frog) = world.resource::<Roster>().frog(player) {
        world.entity_mut(frog).insert(Name::new(name.to_string()));
    }
    (world.resource_mut::<Outbox>()).announce(Announcement::AddPlayer { player, name });
    true
}

/// A bot plays for a member whose connection is lost. False without a party.
pub(in crate::game) fn set_away(world: &mut World, player: PlayerId, is_away: bool) -> bool {
    let Some(mut party) = world.get_resource_mut::<PartyState>() else {
        return false;
    };
    match is_away {
        true => party.away.insert(player),
        false => party.away.remove(&player),
    };
    let strength = is_away.then_some(party.plan.strength);
    set_pilot(world, player, strength);
    true
}

pub(super) fn can_admit(party: &PartyState) -> bool {
    let has_room = party.status.members.len() < MAX_FROGS || !party.bots.is_empty();
    has_room && next_in_line(party).is_some()
}

/// Gives places to those who wait: a filler's, or a free one, or else that of an invited bot.
pub(super) fn admit(world: &mut World) {
    loop {
        let party = world.resource::<PartyState>();
        let Some(player) = next_in_line(party).filter(|_| can_admit(party)) else {
            return;
        };
        let is_full = party.status.members.len() >= MAX_FROGS;
        let yielding = (party.bots.iter().rev())
            .min_by_key(|(_, role)| **role)
            .filter(|(_, role)| is_full || **role < BotRole::Invited);
        if let Some((&bot, _)) = yielding {
            remove_bot(world, bot);
        }
        let mut party = world.resource_mut::<PartyState>();
        party.waiting.retain(|other| *other != player);
        party.status.members.push(Member::new(player, None));
        party.explained.clear();
        set_absent(world, player, false);
    }
}

/// Between parties on a crowded server, the humans who did worst make way for those who wait.
pub(super) fn take_turns(world: &mut World) {
    let party = world.resource::<PartyState>();
    if party.status.stage != PartyStage::Podium {
        return;
    }
    let waiting = party.waiting.iter().filter(|it| !party.away.contains(it));
    let room = MAX_FROGS - party.status.members.len() + party.bots.len();
    let count = waiting.count().saturating_sub(room).min(MAX_PER_SIDE);
    let worst = (party.status.standings().into_iter().rev())
        .map(|(_, member)| member.player)
        .filter(|player| !party.bots.contains_key(player));
    for player in Vec::from_iter(worst.take(count)) {
        forget(world, player);
        join(world, player);
    }
}

/// Brings in bots for a player who has nobody to play against.
pub(super) fn fill(world: &mut World) {
    let party = world.resource::<PartyState>();
    let (present, strength) = (party.status.members.len(), party.plan.strength);
    if present < 2 {
        for _ in present..usize::from(party.plan.fill).max(2) {
            add_bot(world, strength, BotRole::Filler);
        }
    }
}

/// `None` if the party is full.
pub(super) fn add_bot(world: &mut World, strength: Strength, role: BotRole) -> Option<PlayerId> {
    if world.resource::<PartyState>().status.members.len() >= MAX_FROGS {
        return None;
    }
    let taken = Vec::from_iter(world.query::<&Name>().iter(world).map(Name::to_string));
    let mut names = BOT_NAMES.iter().map(|name| format!("Bot {name}"));
    let name = names.find(|name| !taken.contains(name));
    let name = PlayerName::new(name.as_deref().unwrap_or("Bot"));
    let player = frog::add_player(world, &name, BOTS_MACHINE);
    frog::publish_frogs(world);
    let mut party = world.resource_mut::<PartyState>();
    let mut member = Member::new(player, None);
    member.is_substitute = role == BotRole::Substitute;
    party.status.members.push(member);
    party.bots.insert(player, role);
    set_pilot(world, player, Some(strength));
    (world.resource_mut::<Outbox>()).announce(Announcement::AddPlayer { player, name });
    Some(player)
}

pub(super) fn dismiss_bots(world: &mut World, is_dismissed: impl Fn(BotRole) -> bool) {
    for bot in world.resource::<PartyState>().bots_in(is_dismissed) {
        remove_bot(world, bot);
    }
}

pub(super) fn remove_bot(world: &mut World, player: PlayerId) {
    forget(world, player);
    frog::remove_player(world, player);
    (world.resource_mut::<Outbox>()).announce(Announcement::RemovePlayer { player });
}

/// The next player to join may get the same number.
fn forget(world: &mut World, player: PlayerId) {
    set_pilot(world, player, None);
    let mut party = world.resource_mut::<PartyState>();
    (party.status.members).retain(|member| member.player != player);
    party.bots.remove(&player);
    party.starts.remove(&player);
    if let Some(result) = &mut party.status.result {
        result.winners.retain(|winner| *winner != player);
    }
}

pub(in crate::game) fn bot_names(world: &World) -> Vec<(PlayerId, PlayerName)> {
    let bots = world
        .get_resource::<PartyState>()
        .into_iter()
        .flat_map(|party| party.bots.keys());
    bots.map(|bot| (*bot, name_of(world, *bot))).collect()
}

fn name_of(world: &World, player: PlayerId) -> PlayerName {
    let frog = world.resource::<Roster>().frog(player);
    let name = frog.and_then(|frog| world.get::<Name>(frog));
    PlayerName::new(name.map_or("", Name::as_str))
}

fn next_in_line(party: &PartyState) -> Option<PlayerId> {
    (party.waiting.iter().copied()).find(|player| !party.away.contains(player))
}

fn set_absent(world: &mut World, player: PlayerId, is_absent: bool) {
    if let Some(frog) = world.resource::<Roster>().frog(player)
        && let Ok((mut frog, mut life)) =
            (world.query::<(&mut Frog, &mut Life)>()).get_mut(world, frog)
    {
        life.set_absent(&mut frog, is_absent, None);
    }
}
