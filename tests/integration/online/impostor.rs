//! A server that says whatever a test wants, and its one real client.

use tugpond_shared::link::{
    Bytes, Channel, ClientLink, ConnectionId, Dial, LinkSettings, ServerEvent, ServerLink,
};
use tugpond_shared::message::Announcement;
use tugpond_shared::protocol::Protocol;
use tugpond_shared::session::Session;
use tugpond_shared::units::TICK_DURATION;

pub(super) struct Impostor {
    link: ServerLink,
    client: ConnectionId,
    pub session: Session,
    pub requests: Vec<Bytes>,
    pub last_action: Option<Bytes>,
}

impl Impostor {
    pub(super) fn new(protocol: Protocol, is_local: bool) -> Impostor {
        let mut link = ServerLink::new(LinkSettings::default());
        link.offer_protocol(protocol);
        let network = link.listen_in_memory();
        let mut session = Session::new(if is_local {
            link.connect_local()
        } else {
            ClientLink::dial(Dial::memory(&network))
        });
        let client = (0..100).find_map(|_| {
            session.update(TICK_DURATION);
            link.update(TICK_DURATION);
            match link.next_event() {
                Some(ServerEvent::Connected(id)) => Some(id),
                _ => None,
            }
        });
        let client = client.expect("it connects");
        link.confirm(client);
        Impostor {
            link,
            client,
            session,
            requests: Vec::new(),
            last_action: None,
        }
    }

    pub(super) fn send(&mut self, channel: Channel, bytes: Vec<u8>) {
        self.link.send(self.client, channel, bytes);
    }

    /// Says nothing if the protocol has no way to.
    pub(super) fn announce(&mut self, announcement: &Announcement) {
        let protocol = self.link.protocol(self.client);
        if let Some(bytes) = protocol.encode_announcement(announcement) {
            self.send(Channel::Reliable, bytes);
        }
    }

    pub(super) fn step(&mut self) {
        self.link.flush();
        self.session.update(TICK_DURATION);
        self.link.update(TICK_DURATION);
        while let Some(request) = self.link.receive(self.client, Channel::Reliable) {
            self.requests.push(request);
        }
        while let Some(action) = self.link.receive(self.client, Channel::Unreliable) {
            self.last_action = Some(action);
        }
    }
}
