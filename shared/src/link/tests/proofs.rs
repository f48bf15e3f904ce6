//! Keys are proved for one connection, and nobody between the ends can change what they agree.

use super::*;
use crate::key::SecretKey;
use crate::link::connectionless::{self, Answer, Question};
use crate::link::frames;
use crate::link::keys::{self, Admission, Exchange};
use crate::link::proof::{self, Role, Settlement, Tampered, Transcript};
use crate::link::terms::Terms;
use crate::protocol::Protocol::{V1, V2};
use crate::text::Sentence;

fn key(number: u8) -> SecretKey {
    SecretKey::from_bytes([number; _])
}

fn holding(number: u8, dial: Dial) -> ClientLink {
    let mut link = ClientLink::dial(dial);
    link.identify(key(number));
    link
}

impl Rig {
    #[track_caller]
    fn refusal_of(&mut self, link: ClientLink) -> Ending {
        self.clients.push(link);
        self.ending()
    }

    /// Dials through a relay that changes what it likes, until the client is in or out.
    fn relayed(&mut self, mut change: impl FnMut(Vec<u8>) -> Vec<u8>) -> Option<Ending> {
        let (tapped, tap) = MemoryNetwork::with_server();
        let (relay, mut client) = (self.network.open(), None);
        let mut link = holding(1, Dial::memory(&tapped));
        link.offer_protocol(V2);
        self.server.offer_protocol(V2);
        self.clients.push(link);
        self.run_until(SECOND, |rig| {
            while let Some((from, datagram)) = tap.receive() {
                client = Some(from);
                relay.send(&change(datagram), MemoryNetwork::SERVER);
            }
            while let Some((_, datagram)) = relay.receive() {
                tap.send(&change(datagram), client.unwrap());
            }
            !rig.events.is_empty() || matches!(rig.state(), LinkState::Closed(_))
        });
        match self.state() {
            LinkState::Closed(ending) => Some(ending),
            _ => None,
        }
    }
}

#[test]
fn each_end_learns_the_others_key_over_the_bad_link() {
    for seed in 0..20 {
        let mut rig = Rig::new();
        rig.server.identify(key(9));
        let id = rig.join_by(holding(1, rig.dial_badly(seed)));
        assert_eq!(rig.server.key(id), Some(key(1).public()));
        assert_eq!(rig.clients[0].server_key(), Some(key(9).public()));
        rig.assert_carries(id);
        let keyless = rig.join(rig.dial());
        assert_eq!(rig.server.key(keyless), None);
    }
}

#[test]
fn a_server_whose_key_has_changed_or_gone_learns_nothing_of_the_client() {
    for shown in [Some(key(8)), None] {
        let mut rig = Rig::new();
        let found = shown.as_ref().map(SecretKey::public);
        shown.into_iter().for_each(|key| rig.server.identify(key));
        let mut link = holding(1, rig.dial());
        link.expect_server_key(key(9).public());
        assert_eq!(rig.refusal_of(link), Ending::ServerKeyChanged { found });
        rig.run(SECOND);
        assert_eq!(rig.events, []);
    }
}

#[test]
fn a_client_that_dials_again_holds_the_server_to_its_key_but_not_to_its_password() {
    let mut rig = Rig::with_password("newt");
    rig.server.identify(key(9));
    let insisting = |rig: &Rig| {
        let password = Some(Password::new("newt"));
        let mut link = ClientLink::dial(Dial {
            password,
            ..rig.dial()
        });
        link.insist_on_password();
        link
    };
    rig.join_by(insisting(&rig));
    rig.server.set_settings(LinkSettings::default());
    assert_eq!(rig.refusal_of(insisting(&rig)), Ending::ServerIsOpen);

    let mut returning = rig.clients.remove(0);
    returning.redial();
    rig.join_by(returning);
    rig.server.identify(key(8));
    rig.clients.last_mut().unwrap().redial();
    assert!(matches!(rig.ending(), Ending::ServerKeyChanged { .. }));
}

#[test]
fn terms_that_are_changed_on_the_way_end_the_handshake() {
    assert_eq!(Rig::new().relayed(|datagram| datagram), None);
    let lowered = Rig::new().relayed(|datagram| match connectionless::read(&datagram) {
        Some((nonce, connect @ Question::Connect { .. })) => {
            connect.with_extension(nonce, &Terms::default())
        }
        _ => datagram,
    });
    assert_eq!(lowered, Some(Ending::Tampered));
    let cut = Rig::new().relayed(|datagram| match connectionless::read(&datagram) {
        Some((nonce, offer @ Answer::Offer { .. })) => offer.to_datagram(nonce),
        _ => datagram,
    });
    assert_eq!(cut, Some(Ending::Told(Farewell::tampered())));
}

/// Each end then takes the other for the first release, which is also how they meet a real one.
#[test]
fn a_handshake_without_its_extension_joins_with_no_key_and_shows_it() {
    let mut rig = Rig::new();
    rig.server.identify(key(9));
    let ending = rig.relayed(|datagram| match connectionless::read(&datagram) {
        Some((nonce, connect @ Question::Connect { .. })) => connect.to_datagram(nonce),
        _ => datagram,
    });
    let (None, &[ServerEvent::Connected(id)]) = (ending, &rig.events[..]) else {
        panic!("{:?}", rig.state());
    };
    assert!(rig.server.has_plain_handshake(id));
    assert_eq!(
        (rig.server.key(id), rig.clients[0].server_key()),
        (None, None)
    );
    assert_eq!(
        [rig.server.protocol(id), rig.clients[0].protocol()],
        [V1; 2]
    );
}

/// Joins by hand, with whatever proof `prove` gives, and returns what the server makes of it.
fn join_proving(prove: impl FnOnce(&Transcript) -> proof::Proof) -> Option<ServerEvent> {
    let (mut rig, nonce) = (Rig::new(), [9; 8]);
    let socket = rig.network.open();
    let mut ask = |datagram: &[u8]| {
        socket.send(datagram, MemoryNetwork::SERVER);
        rig.step();
        socket.receive().map(|(_, answer)| answer)
    };
    let hello = Question::Hello {
        protocol: PROTOCOL_VERSION,
        has_password: false,
    };
    let answer = ask(&hello.to_datagram(nonce))?;
    let Some((_, Answer::Cookie { cookie, .. })) = connectionless::read(&answer) else {
        panic!("no cookie");
    };
    let (exchange, share) = Exchange::start(None);
    let request = Question::Connect { cookie, share }.with_extension(nonce, &Terms::default());
    let offer = ask(&request)?;
    let Some((_, Answer::Offer { share, sealed })) = connectionless::read(&offer) else {
        panic!("no offer");
    };
    let session = exchange.finish(&share)?;
    let mut netcode = Admission::open(&session, &sealed)?.into_client()?;
    let mut acceptance = ask(netcode.update(Duration::ZERO)?.0)?;
    netcode.process_packet(&mut acceptance);
    let sealed: Vec<u8> = connectionless::read_extension(&offer)?;
    let settled = Settlement::open(&session, connectionless::extension(&request)?, &sealed).ok()?;
    let frame = frames::proof_frame(&prove(&settled.transcript));
    let payload = frames::FrameWriter::default().bundle(&[frame]).concat();
    ask(netcode.generate_payload_packet(&payload).ok()?.1);
    rig.events.pop()
}

#[test]
fn a_proof_is_good_only_for_its_own_handshake_and_role() {
    let (_, session) = keys::answer(None, &Exchange::start(None).1).unwrap();
    let (_, elsewhere) = proof::settle(&session, &[], Terms::default(), None).unwrap();
    let stolen = elsewhere.prove(Role::Client, Some(&key(1)));
    assert_eq!(
        elsewhere.check(Role::Client, &stolen),
        Ok(Some(key(1).public()))
    );
    assert_eq!(elsewhere.check(Role::Server, &stolen), Err(Tampered));

    assert!(join_proving(|own| own.prove(Role::Client, Some(&key(1)))).is_some());
    assert_eq!(
        join_proving(|own| own.prove(Role::Server, Some(&key(1)))),
        None
    );
    assert_eq!(join_proving(|_| stolen), None);
}

fn ban(number: Option<u8>, range: Option<&str>) -> Exclusion {
    let (key, range) = (number.map(key), range.map(|range| range.parse().unwrap()));
    Exclusion::new(key.map(|key| key.public()), range, Sentence::new("rude"))
}

#[test]
fn a_players_ban_follows_the_key_and_leaves_the_rest_of_the_house_playing() {
    let mut rig = Rig::new();
    let sister = rig.join_by(holding(2, rig.dial_from(stranger(1))));
    rig.join_by(holding(1, rig.dial_from(stranger(1))));
    rig.server.set_access(AccessList {
        bans: vec![ban(Some(1), Some("192.0.2.1"))],
        ..AccessList::default()
    });
    let banned = Ending::Told(Farewell::Banned(Sentence::new("rude")));
    assert_eq!(rig.ending(), banned);
    assert_eq!(
        rig.refusal_of(holding(1, rig.dial_from(stranger(2)))),
        banned
    );
    assert_eq!(
        rig.refusal_of(holding(3, rig.dial_from(stranger(1)))),
        banned
    );
    rig.assert_carries(sister);
}

#[test]
fn a_range_keeps_out_all_but_trusted_keys() {
    let mut rig = Rig::new();
    let trusted = rig.join_by(holding(1, rig.dial_from(stranger(1))));
    rig.join_by(holding(2, rig.dial_from(stranger(2))));
    rig.server.set_access(AccessList {
        bans: vec![ban(None, Some("192.0.2.0/25"))],
        trusted: [key(1).public()].into(),
        allowed: None,
    });
    let banned = Ending::Told(Farewell::Banned(Sentence::new("rude")));
    assert_eq!(rig.ending(), banned);
    assert_eq!(rig.refusal(rig.dial_from(stranger(127))), banned);
    rig.join(rig.dial_from(stranger(128)));
    rig.join_by(holding(1, rig.dial_from(stranger(3))));
    rig.assert_carries(trusted);
}

#[test]
fn an_allow_list_lets_in_its_keys_and_addresses_and_drops_nobody() {
    let mut rig = Rig::new();
    let early = rig.join_by(holding(2, rig.dial()));
    rig.server.set_access(AccessList {
        bans: Vec::new(),
        trusted: [key(1).public()].into(),
        allowed: Some(vec!["192.0.2.7".parse().unwrap()]),
    });
    rig.join_by(holding(1, rig.dial()));
    rig.join(rig.dial_from(stranger(7)));
    let told = rig.refusal_of(holding(2, rig.dial())).to_string();
    assert!(told.contains("Give the host your key"), "{told}");
    assert!(rig.refusal(rig.dial()).to_string().contains("update"));
    assert_eq!(rig.server.counters().refused_joins, 2);
    rig.assert_carries(early);
}
