//! What players and the host ask of a party.

use bevy::prelude::*;
use tugpond_shared::message::Announcement;
use tugpond_shared::party::{MAX_PER_SIDE, PartyRequest, PartySettings, PartyStage, Side};
use tugpond_shared::state::PlayerId;
use tugpond_shared::text::Sentence;
use tugpond_shared::units::Ticks;

use super::bots::set_pilot;
use super::state::{BotRole, PartyState};
use super::{flow, members};
use crate::game::frog::Roster;
use crate::game::setup::{Party, PartyRefusal};
use crate::game::world::{Now, Outbox};

/// A lobby with a deadline waits this long after each change, up to a limit.
const TIME_TO_CHOOSE: Ticks = Ticks::from_seconds(15.0);
const LONGEST_LOBBY: Ticks = Ticks::from_seconds(120.0);

/// `from` is a player, who is told of any refusal, or `None` for the host.
pub(in crate::game) fn request(
    world: &mut World,
    from: Option<PlayerId>,
    request: PartyRequest,
) -> Result<(), PartyRefusal> {
    let outcome = grant(world, from, request);
    // The others only mean that the party has moved on while the request was on its way.
    if let Err(refusal @ (PartyRefusal::NotLeader | PartyRefusal::Full | PartyRefusal::SideFull)) =
        outcome
        && from.is_some()
    {
        let sentence = refusal.to_string();
        let notice = Announcement::Notice(Sentence::new(&sentence));
        (world.resource_mut::<Outbox>().announcements).push((from, notice));
    }
    outcome
}

fn grant(
    world: &mut World,
    from: Option<PlayerId>,
    request: PartyRequest,
) -> Result<(), PartyRefusal> {
    let party = (world.get_resource::<PartyState>()).ok_or(PartyRefusal::NoParty)?;
    let (stage, leader) = (party.status.stage, party.status.leader);
    let machine =
        |player: Option<PlayerId>| world.get::<Party>(world.resource::<Roster>().frog(player?)?);
    let may_lead = from.is_none() || machine(from) == machine(leader);
    let now = **world.resource::<Now>();
    let mut party = world.resource_mut::<PartyState>();
    match request {
        PartyRequest::Ready(is_ready) => {
            let member = from.and_then(|player| party.member_mut(player));
            let is_asked = !stage.is_live() && stage != PartyStage::Countdown;
            member.ok_or(PartyRefusal::NoSuchMember)?.is_ready = is_ready && is_asked;
            return Ok(());
        }
        PartyRequest::BackToLobby if may_lead && stage != PartyStage::Lobby => {
            flow::open_lobby(world)
        }
        PartyRequest::BackToLobby if may_lead => {}
        PartyRequest::BackToLobby => return Err(PartyRefusal::NotLeader),
        _ if stage != PartyStage::Lobby => return Err(PartyRefusal::NotInLobby),
        PartyRequest::ChooseSide(choice) => {
            choose_side(&mut party, from.ok_or(PartyRefusal::NoSuchMember)?, choice)?;
        }
        _ if !may_lead => return Err(PartyRefusal::NotLeader),
        PartyRequest::AddBot(strength) => {
            members::add_bot(world, strength, BotRole::Invited).ok_or(PartyRefusal::Full)?;
        }
        PartyRequest::ChangeBot { bot, .. } | PartyRequest::RemoveBot(bot)
            if !party.bots.contains_key(&bot) =>
        {
            return Err(PartyRefusal::NoSuchMember);
        }
        PartyRequest::ChangeBot {
            bot,
            strength,
            choice,
        } => {
            choose_side(&mut party, bot, choice)?;
            set_pilot(world, bot, Some(strength));
        }
        PartyRequest::RemoveBot(bot) => members::remove_bot(world, bot),
        PartyRequest::Configure(settings) if is_playable(&settings, party.plan.arenas.len()) => {
            party.status.settings = settings;
        }
        PartyRequest::Configure(_) => return Err(PartyRefusal::BadSettings),
    }
    let status = &mut world.resource_mut::<PartyState>().status;
    let wanted = (now + TIME_TO_CHOOSE).min(status.since + LONGEST_LOBBY);
    status.until = status.until.map(|until| until.max(wanted));
    Ok(())
}

fn choose_side(
    party: &mut PartyState,
    player: PlayerId,
    choice: Option<Side>,
) -> Result<(), PartyRefusal> {
    let others =
        (party.status.members.iter()).filter(|it| it.player != player && it.choice == choice);
    if choice.is_some() && others.count() >= MAX_PER_SIDE {
        return Err(PartyRefusal::SideFull);
    }
    (party.member_mut(player).ok_or(PartyRefusal::NoSuchMember)?).choice = choice;
    Ok(())
}

fn is_playable(settings: &PartySettings, arenas: usize) -> bool {
    (1..=PartySettings::MAX_ROUNDS).contains(&settings.rounds)
        && (1..=PartySettings::MAX_ARENAS).contains(&settings.arenas.len())
        && (settings.arenas.iter()).all(|index| usize::from(*index) < arenas)
}
