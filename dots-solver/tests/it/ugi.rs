//! Serving a bot over UGI, and the worked example that does so.

use dots_engine::Game;
use dots_engine::rand::rngs::SmallRng;
use dots_engine::rand::{Rng, SeedableRng};
use dots_solver::bots::{Basis, Bot, Choice, Easy, Estimate, Medium};
use dots_solver::ugi::{self, Engine};
use dots_solver::{Bounds, Limits, Solver};

#[expect(dead_code, reason = "its `main` is not called")]
#[path = "../../examples/alpha_beta.rs"]
mod alpha_beta;

/// Draws the first legal line, and gives this as its reason.
struct Claims(Basis);

impl Bot for Claims {
    fn choose(&mut self, game: &Game, _: &Limits, _: &mut dyn Rng) -> Option<Choice> {
        Some(Choice::new(game.legal_lines().first()?, self.0, 7))
    }
}

/// Keeps the limits of each move.
struct Watched<'a>(&'a mut Vec<(Option<u128>, Option<u64>)>);

impl Bot for Watched<'_> {
    fn choose(&mut self, game: &Game, limits: &Limits, _: &mut dyn Rng) -> Option<Choice> {
        self.0.push((limits.time.map(|time| time.as_millis()), limits.nodes));
        game.legal_lines().first().map(Choice::from)
    }
}

fn replies<'a>(engine: impl Into<Engine<'a>>, script: &str) -> String {
    let mut output = Vec::new();
    ugi::serve(engine, script.as_bytes(), &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

#[test]
fn a_plain_bot_is_named_after_its_type_and_gets_the_limits() {
    let mut limits = Vec::new();
    let text = replies(
        Watched(&mut limits),
        "ugi\ngo movetime 100\nuginewgame\ngo nodes 5 movestogo 3\ngo depth 2\n",
    );
    assert!(text.starts_with("id name Watched\n") && !text.contains("Hash"), "{text}");
    assert_eq!(limits, [(Some(85), None), (None, Some(5)), (None, Some(4000))]);
}

#[test]
fn info_keeps_estimates_apart_from_proofs() {
    let (even, one_ahead) = ("2x2", "2x2 b1 b3 a2 c2");
    let estimate = |chance, margin| Basis::Estimate(Estimate::new(chance, margin));
    for (position, basis, expected) in [
        (one_ahead, estimate(0.734, -0.5), "depth 1 estimate cp 50 chance 0.734"),
        (even, estimate(1.0, 3.0), "depth 1 estimate cp 300 chance 0.999"),
        (even, Basis::Estimate(Estimate::of_margin(-1.0)), "depth 1 estimate cp -100"),
        (one_ahead, Basis::Proven(-1), "depth 8 score cp 0 chance 0.5 proven"),
        (one_ahead, Basis::Proven(-3), "depth 8 score cp -200 chance 0 proven"),
        (
            even,
            Basis::Unproven(Bounds { lower: 2, upper: 4 }),
            "depth 1 score cp 200 lowerbound chance 1 proven",
        ),
        (even, Basis::Unproven(Bounds { lower: 0, upper: 4 }), "depth 1 score cp 0 lowerbound"),
        (even, Basis::Habit, "depth 1"),
    ] {
        let text = replies(Claims(basis), &format!("position fen {position}\ngo\n"));
        assert_eq!(text.split_once(" time ").unwrap().0, format!("info {expected}"));
    }
}

#[test]
fn unknown_words_are_skipped_and_named() {
    let text = replies(
        Medium,
        "joho isready now\nPOSITION FEN 1X1 MOVES B1 B3 A2 # one left\rgo ponder movetime 50\n",
    );
    let lines: Vec<_> = text.lines().filter(|line| !line.starts_with("info depth")).collect();
    let skipped = |words| format!("info string skipped the unknown \"{words}\"");
    assert_eq!(lines, [&skipped("joho now"), "readyok", &skipped("ponder"), "bestmove c2"]);
}

#[test]
fn after_a_refused_position_nothing_is_said_of_the_one_before() {
    let long = format!("position fen 2x2 {}", "b1 ".repeat(1 << 19));
    for refused in ["position fen 2x2 moves b1 oops d1", "position sartpos", "positon fen 2x2", &long] {
        let script = format!("position fen 1x1 b1 b3 a2\n{refused}\nquery gameover\ngo\n");
        let text = replies(Medium, &script);
        let answers: Vec<_> = text.lines().filter(|line| !line.starts_with("info string error")).collect();
        assert_eq!(answers, ["response none", "bestmove none"]);
        assert!(
            replies(Medium, &format!("{script}position fen 1x1 b1 b3 c2\ngo\n")).ends_with("bestmove a2\n")
        );
    }
}

#[test]
fn an_engine_makes_a_bot_from_its_options_for_each_game() {
    let mut made = Vec::new();
    let engine = Engine::new("Tuned", |settings| {
        made.push(settings.get::<i32>("contempt").unwrap());
        Box::new(Medium)
    });
    let script = "ugi\nsetoption name Contempt value -3\nsetoption name Contempt value 10\nuginewgame\n";
    let text = replies(engine.with_number("Contempt", 2, -9..=9), script);
    assert!(text.contains("option name Contempt type spin default 2 min -9 max 9\n"), "{text}");
    assert!(text.ends_with("info string error: Contempt is from -9 to 9\n"), "{text}");
    assert_eq!(made, [2, -3, -3]);
}

#[test]
fn a_bot_that_panics_does_not_keep_the_runner_waiting() {
    struct Broken;
    impl Bot for Broken {
        fn choose(&mut self, _: &Game, _: &Limits, _: &mut dyn Rng) -> Option<Choice> {
            panic!("as planned")
        }
    }
    let mut output = Vec::new();
    let serve = std::panic::AssertUnwindSafe(|| ugi::serve(Broken, &b"go\n"[..], &mut output));
    assert!(std::panic::catch_unwind(serve).is_err());
    assert!(output.ends_with(b"panicked\nbestmove none\n"));
}

#[test]
fn the_worked_example_agrees_with_the_solver_and_keeps_to_its_limit() {
    let (mut rng, mut solver) = (SmallRng::seed_from_u64(1), Solver::new());
    for board in ["3x3", "3x2", "2x2+alternate", "4x3+frame"].repeat(8) {
        let mut game: Game = board.parse().unwrap();
        while game.legal_lines().len() > 9 {
            game.play(Easy.choose(&game, &Limits::none(), &mut rng).unwrap().line).unwrap();
        }
        let position = game.position();
        let analysis = solver.analyze(position, &Limits::none());
        let margin = position.lead(position.to_move()) + analysis.solution.value().unwrap();
        let text =
            replies(alpha_beta::AlphaBeta::default(), &format!("{}\ngo\n", ugi::position_command(&game)));
        assert!(text.contains(&format!(" score cp {} ", 100 * margin)), "{game}: {text}");
        assert!(
            analysis.best_lines().any(|line| text.ends_with(&format!("bestmove {line}\n"))),
            "{game}: {text}"
        );
    }
    let text = replies(alpha_beta::AlphaBeta::default(), "go nodes 500\n");
    assert!(text.contains(" estimate cp 0 ") && text.contains(" nodes 500 "), "{text}");
}
