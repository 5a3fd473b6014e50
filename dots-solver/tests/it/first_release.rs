//! The programs that the manual of 0.1.0 showed still build and run. Never change them: they stand for users' code.

#[rustfmt::skip]
#[expect(dead_code, reason = "it has only to build, as it plays twenty long games")]
#[path = "../data/0.1.0/own_bot.rs"]
mod own_bot;

#[test]
fn the_program_of_the_readme_runs() {
    include!("../data/0.1.0/readme.rs");
}
