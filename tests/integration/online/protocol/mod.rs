//! Peers of different ages play together.

mod future;
mod golden;
mod released;
mod variants;

use fastrand::Rng;
use tugpond_server::game::Party;
use tugpond_shared::codec;
use tugpond_shared::link::{ClientLink, Conditions, DatagramSize};
use tugpond_shared::message::{Patch, Snapshot, Update};
use tugpond_shared::protocol::Protocol::{V1, V2};
use tugpond_shared::protocol::SnapshotWriter;
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::Direction;
use tugpond_tests::arbitrary::arbitrary;

use super::{hop, meadow};

#[test]
fn protocol_2_carries_any_message_whole() {
    let random = &mut Rng::with_seed(1);
    for _ in 0..3000 {
        let (request, action) = (arbitrary(random), arbitrary(random));
        let (announcement, snapshot): (_, Snapshot) = (arbitrary(random), arbitrary(random));
        assert_eq!(
            V2.decode_request(&V2.encode_request(&request).unwrap()),
            Ok(request)
        );
        assert_eq!(V2.decode_action(&V2.encode_action(&action)), Ok(action));
        let bytes = V2.encode_announcement(&announcement).unwrap();
        assert_eq!(V2.decode_announcement(&bytes), Ok(announcement));
        assert_eq!(
            V2.decode_snapshot(&V2.encode_snapshot(snapshot.clone())),
            Ok(snapshot)
        );
    }
}

#[test]
fn a_snapshot_that_is_written_in_parts_fits_and_reads_as_one_written_whole() {
    let (random, mut writer) = (&mut Rng::with_seed(2), SnapshotWriter::default());
    for protocol in [V1, V2].repeat(500) {
        let mut snapshot: Snapshot = arbitrary(random);
        (snapshot.updates).extend((0..random.usize(..300)).map(|_| arbitrary::<Update>(random)));
        (snapshot.hud.iter_mut()).for_each(|hud| hud.seats.truncate(4));
        let max_bytes = random.usize(300..1300);
        writer.begin(protocol, snapshot.clone(), max_bytes);
        snapshot.news.retain(|news| writer.add_news(news));
        snapshot.patches.retain(|patch| writer.add_patch(patch));
        snapshot.updates.retain(|update| {
            let mut change = Vec::new();
            protocol.encode_change(&update.change, &mut change);
            writer.add_update(update.id, &change)
        });
        let mut bytes = Vec::new();
        writer.finish(snapshot.complete, &mut bytes);
        assert!(bytes.len() <= max_bytes);
        let whole = protocol.decode_snapshot(&protocol.encode_snapshot(snapshot));
        assert_eq!(protocol.decode_snapshot(&bytes).unwrap(), whole.unwrap());
    }
    let mut fullest: Patch = arbitrary(random);
    (fullest.square.x, fullest.square.y, fullest.terms) = (i16::MIN, i16::MIN, vec![[1, 1]; 55]);
    assert_eq!(codec::size_of(&fullest), Patch::MAX_BYTES);
    writer.begin(V2, Snapshot::default(), 1000);
    assert!(writer.within(SnapshotWriter::MAX_PATCH_BYTES, |it| it.add_patch(&fullest)));
}

#[test]
fn full_snapshots_fit_a_narrow_path() {
    let mut stepper = meadow();
    stepper.network().limit_datagrams(1162);
    let mut link = ClientLink::dial(stepper.dial(Conditions::PERFECT));
    link.set_datagram_size(DatagramSize::within(1162).unwrap());
    let watcher = stepper.join(link, 1);
    let game = stepper.server.game_mut();
    let crowd =
        Vec::from_iter((0..300).map(|_| game.add_player(PlayerName::new("Extra"), Party(0))));
    stepper.run(1.0);
    let (before, mut random) = (stepper[watcher].session.stats(), Rng::with_seed(1));
    for _ in 0..60 {
        for &player in &crowd {
            let direction = [Direction::Left, Direction::Right][random.usize(..2)];
            stepper.server.game_mut().set_input(player, hop(direction));
        }
        stepper.step();
    }
    let after = stepper[watcher].session.stats();
    assert_eq!(after.snapshots - before.snapshots, 30);
    let datagrams = after.link.received.datagrams - before.link.received.datagrams;
    let bytes = after.link.received.bytes - before.link.received.bytes;
    assert!(
        datagrams <= 32 && bytes > 12_000,
        "{bytes} bytes in {datagrams} datagrams"
    );
}
