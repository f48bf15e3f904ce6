//! Which arena each round is played in.

use fastrand::Rng;
use tugpond_shared::party::{PartyGame, PartySettings};

/// An index into `games`, which has each arena's game, for each round.
pub(super) fn of_rounds(
    settings: &PartySettings,
    games: &[PartyGame],
    random: &mut Rng,
) -> Vec<usize> {
    let mut chosen = Vec::from_iter(settings.arenas.iter().copied().map(usize::from));
    if !settings.is_shuffled {
        return (chosen.into_iter().cycle().take(settings.rounds.into())).collect();
    }
    random.shuffle(&mut chosen);
    let mut order: Vec<usize> = Vec::new();
    for _ in 0..settings.rounds {
        // The game that has waited longest, and the arena of it that has.
        let staleness = |arena: &&usize| {
            (
                order
                    .iter()
                    .rposition(|played| games[*played] == games[**arena]),
                order.iter().rposition(|played| played == *arena),
            )
        };
        order.extend(chosen.iter().min_by_key(staleness).copied());
    }
    order
}
