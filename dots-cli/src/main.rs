//! The `dots` program.

fn main() -> std::process::ExitCode {
    dots_cli::run()
}
