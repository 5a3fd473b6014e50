//! A game to step through: what its board shows, and the column beside it.

mod graph;
mod remarks;

use dots_app::play::{Replay, Side, names};
use dots_app::study::{GameInfo, ReviewSession, ReviewStep, Voice};
use dots_engine::{Game, Player};
use dots_solver::Options;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line as Phrase, Span};

use self::graph::{GameGraph, GraphBar};
use super::app::App;
use super::board::BoardScene;
use super::control::{Control, Panel};
use super::painter::{Button, Painter, ScreenRow};
use crate::play::ReviewHost;

/// The column's width, where the window has room for it.
pub const WIDTH: u16 = 38;
/// The rows of the column in a tall window.
const MAX_HEIGHT: u16 = 26;

pub struct OpenReview {
    walk: Walk,
    pub origin: ReviewOrigin,
    voice: Voice,
    blue: Player,
    initials: [String; 2],
}

enum Walk {
    Judged(Box<ReviewHost>),
    /// A dice game has no exact values.
    Unjudged(Box<Replay>),
}

/// Where a review was opened, which is where closing it returns to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReviewOrigin {
    Game,
    List,
    Shell,
}

impl OpenReview {
    pub fn new(game: Game, info: GameInfo, blue: Player, origin: ReviewOrigin, options: Options) -> Self {
        let voice = info.voice.clone();
        let names = [blue, blue.opponent()].map(|player| voice.subject(player));
        let names = names.each_ref().map(String::as_str);
        let initials = names::box_marks(names, graph::GUTTER.into(), game.dice().is_some());
        let walk = match ReviewSession::new(game.clone(), info.clone()) {
            Some(session) => Walk::Judged(ReviewHost::new(session, options).into()),
            None => Walk::Unjudged(Replay::new(game, info).into()),
        };
        Self { walk, origin, voice, blue, initials }
    }

    pub fn session(&self) -> Option<&ReviewSession> {
        match &self.walk {
            Walk::Judged(host) => Some(&host.session),
            Walk::Unjudged(_) => None,
        }
    }

    pub fn is_deepening(&self) -> bool {
        self.session().is_some_and(ReviewSession::is_deepening)
    }

    pub fn serve(&mut self) {
        if let Walk::Judged(host) = &mut self.walk {
            host.serve();
        }
    }

    pub fn go_deeper(&mut self) {
        if let Walk::Judged(host) = &mut self.walk {
            host.session.go_deeper();
        }
    }

    pub fn can_step(&self, step: ReviewStep) -> bool {
        match &self.walk {
            Walk::Judged(host) => host.session.target(step).is_some(),
            Walk::Unjudged(replay) => replay.target(step).is_some(),
        }
    }

    pub fn step(&mut self, step: ReviewStep) {
        match &mut self.walk {
            Walk::Judged(host) => host.session.step(step),
            Walk::Unjudged(replay) => replay.step(step),
        }
    }

    /// The game as far as it is shown.
    pub fn game(&self) -> Game {
        match &self.walk {
            Walk::Judged(host) => host.session.game(),
            Walk::Unjudged(replay) => replay.game(),
        }
    }

    fn side_of(&self, player: Player) -> Side {
        Side::of(player, self.blue)
    }

    /// The board after the line, with the better line as a hint.
    pub fn scene(&self) -> BoardScene {
        let (game, entry) = (self.game(), self.session().and_then(ReviewSession::entry));
        let fresh = game.lines().next_back().into_iter().collect();
        let hint = entry.filter(|entry| entry.is_marked()).and_then(|entry| entry.better.or(entry.estimate));
        BoardScene { fresh, hint, ..BoardScene::new(game, self.blue, self.initials.clone()) }
    }

    /// The bottom row of the screen.
    pub fn legend(&self) -> &'static str {
        match self.walk {
            Walk::Judged(_) => "Left and Right step. A better line is dashed. × is a mistake, ░ an estimate.",
            Walk::Unjudged(_) => "Left and Right step. The graph shows the lead in boxes.",
        }
    }

    pub fn draw(&self, painter: &mut Painter<'_>, area: Rect) {
        let (app, graph, buttons) = (painter.app, self.graph(), self.buttons());
        let [top, picture, middle, bottom] =
            area.centered_vertically(Constraint::Max(MAX_HEIGHT)).layout(&Layout::vertical([
                Constraint::Length(2),
                Constraint::Length(graph::HEIGHT),
                Constraint::Fill(1),
                Constraint::Length(buttons.len() as u16),
            ]));
        painter.rows(&[self.headline(app, &graph), self.scores(app, area.width)], top);
        graph.draw(painter, picture);
        let mut remarks = self.remarks(app, area.width);
        if remarks.len() > middle.height.into() {
            remarks.retain(|row| !matches!(row, ScreenRow::Gap));
        }
        if remarks.len() > middle.height.into() && self.session().is_some() {
            let more = ScreenRow::Text(Phrase::styled("… V shows the rest.", app.palette.faint));
            remarks[usize::from(middle.height).saturating_sub(1)] = more;
        }
        painter.rows(&remarks, middle);
        painter.rows(&buttons.into_iter().map(ScreenRow::Buttons).collect::<Vec<_>>(), bottom);
    }

    fn buttons(&self) -> Vec<Vec<Button>> {
        let steps = vec![
            ("◀ Back", Control::Step(ReviewStep::Back)),
            ("Forward ▶", Control::Step(ReviewStep::Forward)),
        ];
        let close = ("Close (Esc)", Control::Close);
        let Some(session) = self.session() else { return vec![steps, vec![close]] };
        let mut onwards = vec![("Next mistake", Control::Step(ReviewStep::NextMistake))];
        onwards.extend(session.can_go_deeper().then_some(("Go deeper", Control::GoDeeper)));
        vec![steps, onwards, vec![("As a page", Control::Open(Panel::Review)), close]]
    }

    fn headline(&self, app: &App<'_>, graph: &GameGraph<'_>) -> ScreenRow {
        let is_turning =
            self.session().and_then(|session| session.report().turning_point) == Some(graph.shown);
        let turning = if is_turning { ": turning point" } else { "" };
        let spinner = if self.is_deepening() { app.spinner() } else { ' ' };
        let text = format!("Line {} of {}{turning} {spinner}", graph.shown, graph.bars.len() - 1);
        ScreenRow::Text(Phrase::styled(text, Style::new().bold()))
    }

    /// The names, each with its boxes so far.
    fn scores(&self, app: &App<'_>, width: u16) -> ScreenRow {
        let (score, viewpoint) = (self.game().position().score(), self.voice.viewpoint());
        let [one, other] = [viewpoint, viewpoint.opponent()].map(|player| {
            let name = names::shortened(&self.voice.subject(player), usize::from(width - 11) / 2);
            Span::styled(format!("{name}: {}", score[player]), app.palette.side(self.side_of(player)).line)
        });
        ScreenRow::Text(Phrase::from_iter([one, "   ".into(), other]))
    }

    /// A review shows who is ahead with best play, and a replay who is ahead in boxes.
    fn graph(&self) -> GameGraph<'_> {
        let viewpoint = self.voice.viewpoint();
        let (bars, shown) = match &self.walk {
            Walk::Judged(host) => {
                let report = host.session.report();
                let marks = [false].into_iter().chain(report.moves.iter().map(|entry| entry.is_marked()));
                let bars = report.graph().into_iter().zip(marks).map(|(point, is_mistake)| GraphBar {
                    height: point.height.unwrap_or_default(),
                    is_estimate: point.chance.estimate().is_some(),
                    is_mistake,
                });
                (bars.collect(), host.session.shown())
            }
            Walk::Unjudged(replay) => {
                let leads = replay.leads(viewpoint);
                let widest = leads.iter().fold(4, |widest, lead| lead.abs().max(widest));
                let bars = leads.into_iter().map(|lead| GraphBar {
                    height: f64::from(lead) / f64::from(widest),
                    is_estimate: false,
                    is_mistake: false,
                });
                (bars.collect(), replay.shown())
            }
        };
        GameGraph { bars, shown, above: self.side_of(viewpoint), initials: &self.initials }
    }
}
