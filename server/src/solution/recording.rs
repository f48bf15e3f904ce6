//! A solution as a replay, to be watched or raced.

use tugpond_shared::level::Level;
use tugpond_shared::message::Announcement;
use tugpond_shared::text::PlayerName;

use super::{Replay, Unsolved};
use crate::recorder::GameRecorder;

/// Ticks recorded after the finish, so that the last hop is seen to land.
const AFTERMATH: u32 = 60;

/// The bytes of a replay of the solution that `level` carries, played by today's rules.
pub fn record(level: &Level) -> Result<Vec<u8>, Unsolved> {
    let mut solution = Replay::new(level)?;
    let mut recording = GameRecorder::new(&solution.game);
    for &player in &solution.players {
        let name = PlayerName::new(&format!("Frog {}", player.0 + 1));
        (recording.recorder).announce(&Announcement::AddPlayer { player, name });
    }
    let mut note = |solution: &mut Replay| {
        for (_, announcement) in solution.game.take_announcements() {
            recording.recorder.announce(&announcement);
        }
        recording.record(&solution.game, solution.players.iter().copied());
    };
    note(&mut solution);
    while solution.step().transpose()?.is_none() {
        note(&mut solution);
    }
    for _ in 0..AFTERMATH {
        note(&mut solution);
        solution.game.step();
    }
    Ok(recording.recorder.take_bytes())
}
