//! Rollback netcode through ggrs: two players share a level with enemies and props.
//!
//! Both peers run in this process and talk over UDP on the loopback address. Each guesses the
//! other's input, and rolls back when it guessed wrong. [`serve`] is all that ggrs needs of a world.

mod busy;

use std::error::Error;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::time::Duration;

use ggrs::{
    GgrsError, GgrsRequest, Message, NonBlockingSocket, P2PSession, PlayerType, PredictRepeatLast,
    SessionBuilder,
};
use traceur::World;
use traceur::motion::Input;

/// How long the match lasts.
const TICKS: usize = 600;

struct Game;

impl ggrs::Config for Game {
    type Input = Input;
    type InputPredictor = PredictRepeatLast;
    type State = World;
    type Address = SocketAddr;
}

/// What has become of a match on one machine.
#[derive(Default)]
struct Tally {
    /// The hash at the start of each tick, as last simulated.
    hashes: Vec<u64>,
    rollbacks: usize,
}

/// Saves, loads and steps the world as ggrs asks.
fn serve(world: &mut World, requests: Vec<GgrsRequest<Game>>, tally: &mut Tally) {
    for request in requests {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                let hash = world.state_hash();
                cell.save(frame, Some(world.clone()), Some(hash.into()));
                tally.hashes.truncate(frame as usize);
                tally.hashes.resize(frame as usize + 1, hash);
            }
            GgrsRequest::LoadGameState { cell, .. } => {
                *world = cell.load().expect("ggrs loads only what it has saved");
                tally.rollbacks += 1;
            }
            GgrsRequest::AdvanceFrame { inputs } => {
                busy::step(world, inputs.into_iter().map(|(input, _)| input));
            }
        }
    }
}

/// ggrs's own socket listens on every interface. This one stays on loopback, on any free port.
struct Loopback(UdpSocket);

impl NonBlockingSocket<SocketAddr> for Loopback {
    fn send_to(&mut self, message: &Message, address: &SocketAddr) {
        if let Ok(bytes) = postcard::to_stdvec(message) {
            // ggrs sends again whatever is lost.
            let _ = self.0.send_to(&bytes, address);
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        let (mut messages, mut buffer) = (Vec::new(), [0; 4096]);
        while let Ok((length, from)) = self.0.recv_from(&mut buffer) {
            messages.extend(postcard::from_bytes(&buffer[..length]).map(|read| (from, read)));
        }
        messages
    }
}

struct Peer {
    player: usize,
    session: P2PSession<Game>,
    world: World,
    tally: Tally,
}

impl Peer {
    fn new(player: usize, socket: UdpSocket, other: SocketAddr) -> Result<Self, Box<dyn Error>> {
        socket.set_nonblocking(true)?;
        let world = busy::world(busy::LEVEL);
        let session = SessionBuilder::new()
            .with_disconnect_timeout(Duration::from_secs(60))
            .add_player(PlayerType::Local, player)?
            .add_player(PlayerType::Remote(other), 1 - player)?
            .start_p2p_session(Loopback(socket))?;
        let tally = Tally::default();
        Ok(Self {
            player,
            session,
            world,
            tally,
        })
    }

    /// What a game does on each fixed tick.
    fn tick(&mut self) -> Result<(), GgrsError> {
        self.session.poll_remote_clients();
        let input = busy::input(&self.world, self.player);
        self.session.add_local_input(self.player, input)?;
        match self.session.advance_frame() {
            Ok(requests) => serve(&mut self.world, requests, &mut self.tally),
            Err(GgrsError::NotSynchronized | GgrsError::PredictionThreshold) => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Whether no late input can change the last tick of the match any more.
    fn is_done(&self) -> bool {
        self.tally.hashes.len() > TICKS + 2 * self.session.max_prediction()
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let bind = || UdpSocket::bind((Ipv4Addr::LOCALHOST, 0));
    let (first, second) = (bind()?, bind()?);
    let addresses = [first.local_addr()?, second.local_addr()?];
    let mut peers = [
        Peer::new(0, first, addresses[1])?,
        Peer::new(1, second, addresses[0])?,
    ];
    // Each in turn runs a few ticks ahead of the other, which stands in for a slow network.
    for turn in 0..100 * TICKS {
        if peers.iter().all(Peer::is_done) {
            break;
        }
        (0..4).try_for_each(|_| peers[turn.div_ceil(2) % 2].tick())?;
    }
    assert!(peers.iter().all(Peer::is_done), "the peers lost touch");
    let [first, second] = peers.map(|Peer { player, tally, .. }| {
        let (hash, rollbacks) = (tally.hashes[TICKS], tally.rollbacks);
        println!("peer {player}: hash {hash:016x} at tick {TICKS}, after {rollbacks} rollbacks");
        tally
    });
    assert_eq!(first.hashes[..=TICKS], second.hashes[..=TICKS]);
    assert!(first.rollbacks > 0 && second.rollbacks > 0);
    Ok(())
}

#[test]
fn two_peers_on_loopback_end_with_equal_hashes() {
    main().unwrap();
}

#[test]
fn ten_thousand_ticks_pass_the_sync_test_with_rollbacks_of_eight() -> Result<(), GgrsError> {
    let builder = SessionBuilder::<Game>::new().with_max_prediction_window(9);
    let mut session = builder.with_check_distance(8).start_synctest_session()?;
    let (mut world, mut tally) = (busy::world(busy::LEVEL), Tally::default());
    while world.tick() < 10_000 {
        for player in 0..2 {
            session.add_local_input(player, busy::input(&world, player))?;
        }
        serve(&mut world, session.advance_frame()?, &mut tally);
    }
    assert!(tally.rollbacks > 9_900);
    Ok(())
}
