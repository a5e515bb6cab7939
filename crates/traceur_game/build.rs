//! Has the game built again when the campaign that it embeds changes.

fn main() {
    println!("cargo::rerun-if-changed=campaign");
}
