use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use dots_app::play::{Action, Controller, Opponent, Settings, Side, Starter};
use dots_app::study::ReviewStep;
use dots_engine::{DiceKind, Point};
use insta::assert_snapshot;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};
use tempfile::TempDir;
use unicode_width::UnicodeWidthStr;

use super::app::App;
use super::control::{Control, Panel};
use super::palette::Palette;
use super::review::OpenReview;
use crate::exit::Status;
use crate::play::{Host, Store};
use crate::seed;

const PAUSE: Duration = Duration::from_secs(1);
const CLICK: MouseEventKind = MouseEventKind::Down(MouseButton::Left);
/// Whoever opens a chain of three here gives the other three boxes in a row.
const TWO_CHAINS: &str = "3x2 b5 d5 f5 b3 d3 f3 b1 d1 f1";

/// A game with a record of its own, which lasts as long as the folder.
fn controller(size: &str, change: impl FnOnce(&mut Settings)) -> (Host, TempDir) {
    let mut settings = Settings { size: size.parse().unwrap(), ..Settings::default() };
    change(&mut settings);
    let folder = tempfile::tempdir().unwrap();
    (Host::new(Controller::new(settings, seed::expand(Some(1))), Store::in_folder(folder.path())), folder)
}

fn two_players(settings: &mut Settings) {
    settings.opponent = Opponent::Person;
}

impl Host {
    fn draw_all(&mut self, names: &str) {
        for name in names.split(' ') {
            self.controller.act(Action::Draw(name.parse().unwrap())).unwrap();
        }
    }

    /// The person takes every box, and else draws the first free line.
    fn play_out(&mut self) {
        let choose = |position: &dots_engine::Position| {
            position.capturing_lines().first().or(position.free_lines().first())
        };
        while let Some(line) = choose(self.controller.position()) {
            self.controller.act(Action::Draw(line)).ok();
            self.controller.advance();
            self.serve();
            std::thread::yield_now();
        }
    }
}

/// The screen without a terminal, on a clock that the test moves.
struct TestScreen<'a> {
    app: App<'a>,
    buffer: Buffer,
    now: Duration,
}

impl<'a> TestScreen<'a> {
    fn new(host: &'a mut Host) -> Self {
        let mut screen = Self {
            app: App::new(host, Palette::DARK, PAUSE),
            buffer: Buffer::default(),
            now: Duration::ZERO,
        };
        screen.resize(80, 24);
        screen
    }

    fn resize(&mut self, width: u16, height: u16) {
        self.buffer.resize(Rect::new(0, 0, width, height));
        self.frame();
    }

    fn frame(&mut self) {
        self.app.tick(self.now);
        self.buffer.reset();
        self.app.draw(&mut self.buffer);
    }

    /// Lets the computer finish thinking, and then some time pass.
    fn wait(&mut self, time: Duration) {
        while self.app.is_busy() && !self.app.controller().is_ready() {
            self.app.host.serve();
            self.app.review.iter_mut().for_each(OpenReview::serve);
            std::thread::sleep(Duration::from_millis(1));
        }
        self.now += time;
        self.frame();
    }

    fn press(&mut self, keys: &[KeyCode]) {
        for &key in keys {
            self.app.handle(&Event::Key(key.into()));
            self.frame();
        }
    }

    fn write(&mut self, text: &str) {
        let key = |c| if c == '\n' { KeyCode::Enter } else { KeyCode::Char(c) };
        self.press(&text.chars().map(key).collect::<Vec<_>>());
    }

    fn mouse(&mut self, kind: MouseEventKind, Position { x: column, y: row }: Position) {
        self.app.handle(&Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }));
        self.frame();
    }

    /// Clicks where the screen shows this text.
    fn click(&mut self, label: &str) {
        let text = self.text();
        let found =
            text.lines().zip(0..).find_map(|(row, y)| Some((row[..row.find(label)?].width() as u16, y)));
        self.mouse(CLICK, found.unwrap_or_else(|| panic!("no {label:?} in\n{text}")).into());
    }

    fn place(&self, name: &str) -> Position {
        self.app.layout.board.unwrap().cell(name.parse::<Point>().unwrap())
    }

    fn at(&self, name: &str) -> &Cell {
        &self.buffer[self.place(name)]
    }

    fn text(&self) -> String {
        let row = |area: Rect| {
            let mut text = String::new();
            for cell in area.positions() {
                // A wide character covers the next cell.
                if text.width() == usize::from(cell.x) {
                    text += self.buffer[cell].symbol();
                }
            }
            text.trim_end().to_string() + "\n"
        };
        self.buffer.area.rows().map(row).collect()
    }

    fn game(&self) -> String {
        self.app.controller().position_text()
    }
}

fn ink(style: Style) -> Color {
    style.fg.unwrap()
}

#[test]
fn the_first_screen_and_the_help() {
    let (mut game, _home) = controller("5x5", |_| {});
    let mut screen = TestScreen::new(&mut game);
    assert_snapshot!("first_screen", screen.text());
    screen.click("Rules and help");
    assert_snapshot!("help", screen.text());
    screen.click("How to win");
    screen.resize(80, 40);
    assert_snapshot!("how_to_win", screen.text());
}

#[test]
fn without_colour_everything_has_a_shape_of_its_own() {
    let (mut game, _home) = controller("4x3", two_players);
    game.controller.rename(Side::Blue, "山田さくら");
    game.controller.rename(Side::Orange, "Émile");
    game.controller.marks = true;
    game.draw_all("b1 a2 c2 b3 d1 e2 d3 h7 i6");
    game.draw_all("g6 h5 f1 g2 f3 a4");
    let mut screen = TestScreen::new(&mut game);
    screen.app.palette = Palette::NO_COLOUR;
    screen.frame();
    assert!(screen.buffer.content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
    assert_snapshot!("no_colour", screen.text());
}

#[test]
fn dice_games_show_numbers_throw_allowed_lines_and_passes() {
    let (mut game, _home) = controller("3x2", two_players);
    game.controller.play_from("3x2 multiply=12,6,4,30,12,1 2:3 d1 6:6".parse().unwrap());
    game.controller.act(Action::Start).unwrap();
    let mut screen = TestScreen::new(&mut game);
    assert!(screen.text().contains("6 × 6 = 36") && screen.text().contains("must pass"));
    screen.app.host.controller.play_from("3x2 multiply=12,6,4,30,12,1 2:3 d1 3:4".parse().unwrap());
    screen.click("New game");
    screen.write("s");
    assert!(screen.text().contains("3 × 4 = ?") && !screen.text().contains('○'));
    screen.write("b5\n");
    assert_snapshot!("dice", screen.text());
}

#[test]
fn a_person_throws_by_the_button_or_a_key() {
    let throws: [fn(&mut TestScreen<'_>); 3] =
        [|screen| screen.click("Throw"), |screen| screen.write("\n"), |screen| screen.write("s")];
    for throw in throws {
        let (mut game, _home) = controller("5x5", |settings| settings.dice = Some(DiceKind::Add));
        let mut screen = TestScreen::new(&mut game);
        screen.write("s");
        screen.wait(PAUSE * 10);
        assert!(screen.text().contains("Your throw.") && screen.app.controller().last_throw().is_none());
        throw(&mut screen);
        assert!(screen.text().contains("You throw"), "{}", screen.text());
    }
}

#[test]
fn new_game_offers_the_unfinished_one_back() {
    let (mut game, _home) = controller("3x3", two_players);
    let mut screen = TestScreen::new(&mut game);
    screen.write("b1\nn");
    assert!(screen.text().contains("Z brings") && !screen.app.controller().is_started());
    screen.click("Bring back");
    screen.write("d1\nnzf1\n");
    assert_eq!(screen.game(), "3x3 b1 d1 f1");
}

#[test]
fn a_pasted_name_is_text() {
    let (mut game, _home) = controller("3x3", two_players);
    let mut screen = TestScreen::new(&mut game);
    screen.click("click to type");
    screen.app.handle(&Event::Paste("An\u{202e}na x".into()));
    assert_eq!((screen.app.controller().name(Side::Blue), screen.app.exit), ("Anna x", None));
}

#[test]
fn a_button_prints_the_chosen_board_and_replaces_no_file() {
    let (mut game, home) = controller("3x4", |settings| settings.dice = Some(DiceKind::Multiply));
    let mut screen = TestScreen::new(&mut game);
    screen.app.folder = home.path().into();
    std::fs::write(home.path().join("dots-sheet.pdf"), "homework").unwrap();
    screen.click("Print");
    screen.click("2 grids");
    let read = |name| String::from_utf8_lossy(&std::fs::read(home.path().join(name)).unwrap()).into_owned();
    assert!(
        read("dots-sheet-2.pdf").contains("Dots and Boxes, 3x4")
            && read("dots-sheet-2.pdf").contains("multiply")
    );
    assert!(screen.text().contains("Wrote") && read("dots-sheet.pdf") == "homework");
}

#[test]
fn the_last_games_are_listed_reviewed_exported_and_cleared() {
    let (mut game, home) = controller("2x2", |_| {});
    game.play_out();
    let first = game.controller.game().clone();
    for _ in 0..24 {
        game.controller.play_from("1x1 b1".parse().unwrap());
        game.play_out();
    }
    let mut screen = TestScreen::new(&mut game);
    screen.app.folder = home.path().into();
    screen.click("Record");
    screen.click("Your last games");
    screen.press(&[KeyCode::PageDown, KeyCode::PageDown, KeyCode::PageDown]);
    assert!(screen.text().contains(" 25  medium   2x2"), "{}", screen.text());
    screen.write("\n");
    screen.wait(PAUSE);
    assert!(screen.text().contains(" of 12"));
    screen.press(&[KeyCode::Esc]);
    assert!(screen.text().contains(" 25  medium   2x2"));
    screen.click("Export");
    assert!(
        std::fs::read_to_string(home.path().join("dots-games.jsonl")).unwrap().contains(&first.to_string())
    );
    screen.click("Clear the games");
    screen.click("Yes, clear them");
    assert!(
        screen.text().contains("No games are kept")
            && screen.app.host.store.load().unwrap().games_counted() == 1
    );
}

#[test]
fn the_largest_board_fits_in_80x24_and_a_larger_window_gets_a_larger_board() {
    let (mut game, _home) = controller("8x8", two_players);
    game.draw_all("b1 a2 c2 b3 q16 p17");
    let mut screen = TestScreen::new(&mut game);
    assert_snapshot!("largest_board", screen.text());
    let small = screen.app.layout.board.unwrap();
    screen.resize(140, 45);
    assert!(screen.app.layout.board.unwrap().height() > small.height());
    screen.resize(60, 20);
    assert!(screen.text().contains("too small") && screen.text().contains("needs 71 columns"));
    screen.resize(71, 20);
    assert!(screen.app.layout.board.is_some() && screen.text().contains("Quit"));
}

#[test]
fn boards_and_panels_can_be_drawn_in_any_window() {
    for size in ["1x1", "2x2", "8x2", "2x8", "5x5", "8x8"] {
        let (mut game, _home) = controller(size, two_players);
        let mut screen = TestScreen::new(&mut game);
        assert!(screen.app.layout.board.is_some(), "{size} fits in 80x24");
        for (width, height) in [(0, 0), (1, 1), (43, 17), (47, 17), (71, 20), (79, 23), (200, 17), (72, 90)] {
            let panels =
                [Panel::Help, Panel::Topics, Panel::Record, Panel::AskToClear, Panel::Games, Panel::Print];
            for panel in panels.map(Some).into_iter().chain([None]) {
                screen.app.panel = panel;
                screen.resize(width, height);
                screen.press(&[KeyCode::Tab]);
            }
        }
    }
}

#[test]
fn a_click_near_a_gap_draws_the_highlighted_line_and_one_in_a_box_does_nothing() {
    let (mut game, _home) = controller("3x3", two_players);
    let mut screen = TestScreen::new(&mut game);
    screen.mouse(CLICK, screen.place("d4"));
    assert!(!screen.app.controller().is_started());
    let near = Position { y: screen.place("d3").y - 1, ..screen.place("d3") };
    screen.mouse(MouseEventKind::Moved, near);
    assert_eq!((screen.at("d3").symbol(), Some(screen.at("d3").bg)), ("═", Palette::DARK.pointed.bg));
    screen.mouse(CLICK, near);
    assert_eq!(screen.game(), "3x3 d3");
}

#[test]
fn a_double_click_that_closes_a_panel_draws_no_line() {
    let (mut game, _home) = controller("5x5", two_players);
    let mut screen = TestScreen::new(&mut game);
    screen.click("Rules and help");
    let under_close = Position { y: 22, ..screen.place("b1") };
    for game in ["5x5", "5x5", "5x5 b1"] {
        screen.mouse(CLICK, under_close);
        assert_eq!((screen.app.panel, screen.game().as_str()), (None, game));
    }
}

#[test]
fn arrow_keys_and_typed_names_draw_lines() {
    use KeyCode::{Backspace, Enter, Right, Up};
    let (mut game, _home) = controller("8x8", two_players);
    let mut screen = TestScreen::new(&mut game);
    screen.press(&[Up, Enter, Right, Enter]);
    // On this board n, h and q are columns, not New game, Hint and Quit.
    screen.write("n1\nH3\nq15");
    screen.press(&[Backspace]);
    screen.write("6\nb2\n");
    assert_eq!(screen.game(), "8x8 h9 i10 n1 h3 q16");
    assert!(screen.text().contains("b2: that is a box, not a line."));
    screen.write("q\n");
    assert_eq!(screen.app.exit, Some(Status::Done));
}

#[test]
fn the_person_is_blue_the_computer_orange_and_boxes_show_colour_and_initial() {
    let (mut game, _home) = controller("3x2", |_| {});
    game.controller.play_from(TWO_CHAINS.parse().unwrap());
    game.draw_all("a4");
    game.play_out();
    let screen = TestScreen::new(&mut game);
    let [blue, orange] = Side::BOTH.map(|side| Palette::DARK.side(side));
    assert_eq!((screen.at("b2").symbol(), Some(screen.at("b2").bg)), ("Y", blue.tile.bg));
    assert_eq!((screen.at("b4").symbol(), Some(screen.at("b4").bg)), ("C", orange.tile.bg));
    assert_eq!([screen.at("a4").fg, screen.at("c4").fg], [Color::Indexed(33), Color::Indexed(208)]);
    assert!(screen.text().contains("A draw, 3–3.") && screen.text().contains("Review"));
}

#[test]
fn a_run_of_captures_is_shown_line_by_line_and_stands_out() {
    let (mut game, _home) = controller("3x2", |_| {});
    game.controller.play_from(TWO_CHAINS.parse().unwrap());
    let mut screen = TestScreen::new(&mut game);
    screen.write("a4\n");
    for boxes in 1..=3 {
        screen.wait(PAUSE / 2);
        assert_eq!(screen.app.controller().score(Side::Orange), boxes - 1);
        screen.wait(PAUSE / 2);
        assert_eq!(screen.app.controller().score(Side::Orange), boxes);
    }
    assert_eq!(["a4", "c4", "e4", "g4"].map(|name| screen.at(name).symbol()), ["┃", "█", "█", "█"]);
}

#[test]
fn the_hint_is_dashed_blue_and_the_marks_are_dashed_red() {
    let (mut game, _home) = controller("3x2", |_| {});
    game.controller.play_from(format!("{TWO_CHAINS} a4 c4").parse().unwrap());
    let mut screen = TestScreen::new(&mut game);
    for label in ["Rules and help", "Mark the lines that hand over a box", "Close", "Hint"] {
        screen.click(label);
    }
    screen.wait(PAUSE);
    let look = |name| (screen.at(name).symbol(), screen.at(name).fg);
    assert_eq!(look("g4"), ("╏", ink(Palette::DARK.side(Side::Blue).fresh)));
    assert_eq!(["a2", "c2", "e2", "g2"].map(look), [("╎", ink(Palette::DARK.danger)); 4]);
}

#[test]
fn the_help_panel_sets_the_variants_before_a_game_only() {
    let (mut game, _home) = controller("3x3", |_| {});
    let mut screen = TestScreen::new(&mut game);
    for label in
        ["none…", "Extra turn", "Outer edge", "no dice", "Close", "Start  ", "Rules and", "Outer edge"]
    {
        screen.click(label);
    }
    assert!(screen.text().contains("locked"));
    assert_eq!(screen.game().lines().last(), Some("3x3+frame+alternate"));
    assert_eq!(screen.app.controller().settings().dice, Some(DiceKind::Add));
}

#[test]
fn the_keys_alone_reach_the_settings_and_the_names() {
    use KeyCode::{Down, Left, Right, Tab};
    let (mut game, _home) = controller("5x5", |_| {});
    let mut screen = TestScreen::new(&mut game);
    screen.press(&[Tab, Left, Left, Down, Right, Down, Left, Down, Right, Down, Down]);
    screen.write("Quentin the Unready\nquinn\nb1\n");
    let settings = screen.app.controller().settings();
    assert_eq!((settings.opponent, settings.starter), (Opponent::Person, Starter::Computer));
    assert_eq!(screen.game(), "6x4 b1");
    assert!(screen.text().contains("1  Quentin the Un ") && screen.text().contains("2  quinn"));
}

#[test]
fn clearing_the_record_on_screen_asks_first() {
    let (mut game, _home) = controller("2x2", |_| {});
    game.play_out();
    let mut screen = TestScreen::new(&mut game);
    assert!(screen.text().contains("Your record against medium"));
    for label in ["Record", "Clear the record", "No, keep it"] {
        screen.click(label);
    }
    assert!(screen.text().contains("medium   2x2"));
    screen.click("Clear the record");
    screen.click("Yes, clear it");
    assert!(screen.text().contains("No games yet"));
}

#[test]
fn one_key_reviews_a_finished_game() {
    let (mut game, _home) = controller("2x2", two_players);
    game.draw_all("b1 d1 a2 e2 a4 e4 b5 d5 c2 b3 d3 c4");
    let mut screen = TestScreen::new(&mut game);
    screen.write("v");
    screen.wait(PAUSE);
    screen.write("v");
    assert!(screen.text().contains("Player 1 loses 0–4."), "{}", screen.text());
    for (width, height) in [(47, 17), (71, 20), (200, 90), (80, 24)] {
        screen.resize(width, height);
    }
    screen.press(&[KeyCode::Esc, KeyCode::Esc]);
    assert!(screen.text().contains("Player 2 wins 4–0!"));
}

#[test]
fn the_review_shows_a_mistake_and_the_better_line_on_the_board() {
    let (mut game, _home) = controller("3x2", two_players);
    // Taking the second box with e4, and not declining it with g4, turns a win into a draw.
    // No line is given, so the whole graph is proven and owes nothing to the evaluation's weights.
    game.draw_all("b5 d5 f5 b3 d3 f3 b1 d1 f1 a4 c4 e4 g4 a2 c2 e2 g2");
    let mut screen = TestScreen::new(&mut game);
    screen.write("v");
    screen.wait(PAUSE);
    assert_snapshot!("replay", screen.text());
    screen.click("Back");
    assert!(screen.text().contains("Line 11 of 17") && screen.text().contains("No line was better"));
    screen.write("\n");
    assert!(screen.text().contains("Line 12 of 17"));
    screen.press(&[KeyCode::Right; 9]);
    assert!(screen.text().contains("Line 17 of 17"));
}

#[test]
fn a_review_fits_any_window_and_a_click_on_its_graph_goes_to_that_line() {
    let (mut game, _home) = controller("2x2", two_players);
    game.draw_all("b1 d1 a2 e2 a4 e4 b5 d5 c2 b3 d3 c4");
    let mut screen = TestScreen::new(&mut game);
    screen.write("v");
    screen.wait(PAUSE);
    for (width, height) in [(0, 0), (46, 17), (47, 17), (56, 17), (200, 17), (47, 90), (80, 24)] {
        screen.resize(width, height);
        screen.press(&[KeyCode::Home, KeyCode::Down, KeyCode::End, KeyCode::Up]);
    }
    let column =
        |&(area, control): &(Rect, Control)| (control == Control::Step(ReviewStep::Line(5))).then_some(area);
    let column = screen.app.layout.controls.iter().find_map(column).unwrap();
    screen.mouse(CLICK, column.as_position());
    assert!(screen.text().contains("Line 5 of 12") && screen.text().matches('▲').count() == 1);
}

#[test]
fn a_finished_dice_game_can_be_replayed() {
    let (mut game, _home) = controller("2x2", two_players);
    game.controller.play_from("1x1 add=7 3:4 b1 3:4 b3 3:4 a2 1:1 2:5".parse().unwrap());
    let mut screen = TestScreen::new(&mut game);
    screen.write("sc2\n");
    screen.click("Replay");
    screen.press(&[KeyCode::End]);
    for text in
        ["1 throw allowed no line.", "Player 1 threw 2 + 5 = 7 and drew c2.", "Player 1 wins 1–0.", "P1"]
    {
        assert!(screen.text().contains(text), "{text} in\n{}", screen.text());
    }
}
