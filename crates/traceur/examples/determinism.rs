//! Prints one hash of every tick of a busy level. `scripts/determinism` compares it between builds.

#[path = "rollback/busy.rs"]
mod busy;

const TICKS: u32 = 1200;

/// Exported, because wasm has nowhere to print.
#[allow(unsafe_code, reason = "no other symbol has this name")]
#[unsafe(no_mangle)]
extern "C" fn busy_hash() -> u64 {
    let mut world = busy::world(busy::LEVEL);
    (0..TICKS).fold(0, |hash: u64, _| {
        busy::play(&mut world);
        hash.rotate_left(1) ^ world.state_hash()
    })
}

fn main() {
    println!("{:016x}", busy_hash());
}
