//! Rollback netcode through ggrs: two players share a level with enemies and props.
//!
//! Both peers run in this process and talk over UDP on the loopback address. Each guesses the
//! other's input, and rolls back when it guessed wrong. [`serve`] is all that ggrs needs of a world.

mod busy;

use std::error::Error;
use std::io::ErrorKind;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::time::Duration;

use ggrs::{
    DesyncDetection, GgrsError, GgrsEvent, GgrsRequest, InputStatus, Message, NonBlockingSocket,
    P2PSession, PlayerType, PredictRepeatLast, SessionBuilder,
};
use traceur::World;
use traceur::motion::Input;

/// How long the match lasts.
const TICKS: usize = 600;

/// The peers compare hashes this often, in ticks.
const CHECK_INTERVAL: u32 = 30;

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
                // ggrs makes up an input for a player who has left, which would turn it to face −Z.
                let given = world
                    .players()
                    .zip(inputs)
                    .filter_map(|((id, _), (input, status))| {
                        (status != InputStatus::Disconnected).then_some((id, input))
                    });
                world.step(&Vec::from_iter(given));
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
        loop {
            match self.0.recv_from(&mut buffer) {
                Ok((length, from)) => {
                    messages
                        .extend(postcard::from_bytes(&buffer[..length]).map(|read| (from, read)));
                }
                // This is how Windows reports that an earlier send went nowhere.
                Err(error) if error.kind() == ErrorKind::ConnectionReset => {}
                Err(_) => return messages,
            }
        }
    }
}

struct Peer {
    player: usize,
    session: P2PSession<Game>,
    world: World,
    tally: Tally,
    /// How many ticks it is to sit out, so that the other can catch up.
    pause: u32,
}

impl Peer {
    /// Both players, on any two free ports.
    fn pair() -> Result<[Self; 2], Box<dyn Error>> {
        let bind = || UdpSocket::bind((Ipv4Addr::LOCALHOST, 0));
        let (first, second) = (bind()?, bind()?);
        let addresses = [first.local_addr()?, second.local_addr()?];
        Ok([
            Self::new(0, first, addresses[1])?,
            Self::new(1, second, addresses[0])?,
        ])
    }

    fn new(player: usize, socket: UdpSocket, other: SocketAddr) -> Result<Self, Box<dyn Error>> {
        socket.set_nonblocking(true)?;
        let world = busy::world(busy::LEVEL);
        let session = SessionBuilder::new()
            .with_fps(world.options().rate as usize)?
            .with_desync_detection_mode(DesyncDetection::On {
                interval: CHECK_INTERVAL,
            })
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
            pause: 0,
        })
    }

    /// What a game does on each fixed tick.
    fn tick(&mut self) -> Result<(), Box<dyn Error>> {
        for event in self.session.events() {
            match event {
                GgrsEvent::WaitRecommendation { skip_frames } => self.pause = skip_frames,
                GgrsEvent::DesyncDetected { frame, .. } => {
                    return Err(format!("the worlds differ at tick {frame}").into());
                }
                _ => {}
            }
        }
        if self.pause > 0 {
            self.pause -= 1;
            self.session.poll_remote_clients();
            return Ok(());
        }
        let input = busy::input(&self.world, self.player);
        self.session.add_local_input(self.player, input)?;
        // When it is too far ahead of the other, the requests have no tick to run.
        match self.session.advance_frame() {
            Ok(requests) => serve(&mut self.world, requests, &mut self.tally),
            Err(GgrsError::NotSynchronized) => {}
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    /// Whether no late input can change the last tick of the match any more.
    fn is_done(&self) -> bool {
        self.tally.hashes.len() > TICKS + 2 * self.session.max_prediction()
    }
}

/// Each in turn runs a few ticks ahead of the other, which stands in for a slow network.
fn play(peers: &mut [Peer; 2]) -> Result<(), Box<dyn Error>> {
    for turn in 0..1000 * TICKS {
        if peers.iter().all(Peer::is_done) {
            return Ok(());
        }
        (0..4).try_for_each(|_| peers[turn.div_ceil(2) % 2].tick())?;
    }
    Err("the peers lost touch".into())
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut peers = Peer::pair()?;
    play(&mut peers)?;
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
fn peers_whose_worlds_differ_are_told_so() {
    let mut peers = Peer::pair().unwrap();
    peers[1].world.set_kill_plane(Some(-999.0));
    let error = play(&mut peers).unwrap_err().to_string();
    assert!(error.starts_with("the worlds differ"), "{error}");
}

#[test]
fn a_player_who_has_left_keeps_facing_the_same_way() {
    let mut world = busy::world(busy::LEVEL);
    let turned = Input {
        yaw: 1.0,
        ..Input::default()
    };
    for given in [
        (turned, InputStatus::Confirmed),
        (Input::default(), InputStatus::Disconnected),
    ] {
        let inputs = vec![given; 2];
        serve(
            &mut world,
            vec![GgrsRequest::AdvanceFrame { inputs }],
            &mut Tally::default(),
        );
    }
    assert!(
        world
            .players()
            .all(|(_, player)| player.character.yaw == 1.0)
    );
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
