//! The `traceur` command.

fn main() -> std::process::ExitCode {
    traceur_cli::main(std::env::args_os(), &traceur::Registry::default())
}
