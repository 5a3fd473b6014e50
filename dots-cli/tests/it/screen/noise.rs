//! What a terminal sends that is no key, and a terminal that goes away.

use tempfile::tempdir;

use super::USUAL;
use super::pty::Terminal;

#[test]
fn no_unknown_or_unfinished_key_holds_up_the_computer() {
    for noise in ["\x1b[E", "\x1b[57399u", "\x1b[?", "\x1b]", "\x1bP", "\x1b[200~"] {
        let home = tempdir().unwrap();
        let mut terminal = Terminal::play("--size 3x3 --level easy --pause 100ms", USUAL, home.path(), "");
        terminal.wait_for("Your turn.");
        terminal.send("b1\r");
        terminal.wait_until(|terminal| !terminal.shows("Click between") && !terminal.shows("Line: "));
        terminal.send(noise);
        terminal.wait_for("Computer draws");
        terminal.send("\x03");
        assert_eq!(terminal.finish().0, 130, "{noise:?}");
    }
}

#[test]
fn pasted_text_and_late_replies_are_not_keys() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::play("--size 3x3 --two-players", USUAL, home.path(), "");
    terminal.wait_for("turn.");
    assert!(terminal.screen().bracketed_paste());
    terminal.send("b1\r\x1b[200~not now\r3x3 f3\r\x1b[201~");
    terminal.wait_for("can be pasted");
    terminal.send("\x1b]10;rgb:ffff/ffff/ffff\x1b\\\x1b]11;rgb:1e1e/1e1e/1e1e\x07\x1b[?62;c\x1b[>1;10;0c");
    terminal.send("\x1b[200~ D1\n\x1b[201~\rq");
    let (code, text) = terminal.finish();
    assert!(code == 0 && text.ends_with("\n3x3 b1 d1"), "{text}");
}

/// The terminal is not the game's controlling one, so no SIGHUP tells of its closing.
#[test]
fn a_closed_terminal_ends_the_game() {
    use std::fs::File;
    use std::io::Read;
    use std::os::unix::fs::OpenOptionsExt;
    use std::time::Duration;

    let home = tempdir().unwrap();
    let pty = portable_pty::native_pty_system().openpty(portable_pty::PtySize::default()).unwrap();
    let mut options = File::options();
    options.read(true).write(true).custom_flags(libc::O_NOCTTY);
    let side = || options.open(pty.master.tty_name().unwrap()).unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_dots"));
    command.arg("play").env("DOTS_HOME", home.path()).env("TERM", "xterm").env("NO_COLOR", "1");
    let mut game = command.stdin(side()).stdout(side()).stderr(side()).spawn().unwrap();
    pty.master.try_clone_reader().unwrap().read_exact(&mut [0; 100]).unwrap();
    drop(pty);

    let waits = std::iter::repeat_with(|| std::thread::sleep(Duration::from_millis(20))).take(6000);
    let status = waits.filter_map(|()| game.try_wait().unwrap()).next();
    game.kill().ok();
    assert!(matches!(status.and_then(|status| status.code()), Some(1 | 130)), "{status:?}");
}

#[test]
fn the_command_to_go_on_runs_whatever_the_names() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::play("--plain --size 2x2 --two-players", (200, 60), home.path(), "");
    terminal.send("name 1 -Ann-\nname 2 --it's $B\nb1\nquit\n");
    let (_, text) = terminal.finish();
    let flags = text.split_once("to go on: dots ").unwrap().1.lines().next().unwrap();
    let page = crate::support::dots_at(home.path(), flags, "").exits(0).stdout;
    assert!(page.contains("Score: -Ann- (A) 0, --it's $B (B) 0.") && page.ends_with("2x2 b1\n"), "{page}");
}
