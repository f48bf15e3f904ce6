//! What a player may ask of a party. A request that does not suit the stage is ignored.

use serde::{Deserialize, Serialize};

use super::{PartySettings, Side, Strength};
use crate::state::PlayerId;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PartyRequest {
    /// Once every human is ready, the lobby starts the party, a card or a result is skipped, and the
    /// podium starts a rematch. Each new stage begins with nobody ready.
    Ready(bool),
    /// In the lobby. With `None`, the player is dealt to a side anew for each round.
    ChooseSide(Option<Side>),
    /// This and those below are for the leader's machine, and all but the last for the lobby.
    AddBot(Strength),
    ChangeBot {
        bot: PlayerId,
        strength: Strength,
        choice: Option<Side>,
    },
    RemoveBot(PlayerId),
    Configure(PartySettings),
    /// Ends the party.
    BackToLobby,
}
