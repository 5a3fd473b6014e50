//! Times the release build of `dots` as its users run it, and fails if it misses a target.
//!
//! Name parts after `--` to run only those: `small`, `large`, `batch`, `generate`, `labels`, `suite`,
//! `match`, `review`, `ranking`, `ugi`, `field`, `class` or `screen`.
//! `DOTS` names a program to time in place of a fresh build, such as an installed one.

mod batch;
mod program;
mod screen;
mod single;
mod study;
mod tournament;
mod workbench;

use program::Program;

fn main() -> anyhow::Result<()> {
    // `cargo test --all-targets` runs benches too, without this flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let dots = Program::find()?;
    dots_benches::parts::run(&[
        ("small", &|| single::small_jobs(&dots)),
        ("large", &|| single::large_jobs(&dots)),
        ("batch", &|| batch::endgames(&dots)),
        ("generate", &|| workbench::generate(&dots)),
        ("labels", &|| workbench::labels(&dots)),
        ("suite", &|| workbench::suite(&dots)),
        ("match", &|| tournament::built_in_levels(&dots)),
        ("review", &|| study::many_reviews(&dots)),
        ("ranking", &|| study::rankings(&dots)),
        ("ugi", &|| tournament::ugi_moves(&dots)),
        ("field", &|| tournament::large_field(&dots)),
        ("class", &|| tournament::class(&dots)),
        ("screen", &|| screen::redraws(&dots)),
    ])
}
