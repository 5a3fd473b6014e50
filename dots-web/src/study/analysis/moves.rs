//! The list of the game's lines, with its variations.

use dots_app::study::{AnalysisBoard, BoardAction, MoveToken};
use dots_web::ui::host;
use dots_web::ui::prelude::*;

use super::AnalysisScreen;
use crate::parts::card;
use crate::stepping::listed_line;

pub fn view(analysis: AnalysisScreen) -> View {
    let tokens = move || (analysis.board.with(AnalysisBoard::moves), analysis.seats.with(|seats| seats.blue));
    let list = showing(tokens, move |(tokens, _)| match tokens.is_empty() {
        true => View::from(p().class("faint").children("Draw a line for either player, or paste a game.")),
        false => div().class("moves").children(variation(analysis, &mut tokens.into_iter())).into(),
    });
    let is_off_the_game = move || analysis.can(BoardAction::RemoveVariation);
    card("Lines", (when(is_off_the_game, move || variation_buttons(analysis)), list)).into()
}

/// The tokens up to the end of the present variation.
fn variation(analysis: AnalysisScreen, tokens: &mut impl Iterator<Item = MoveToken>) -> View {
    let mut views: Vec<View> = Vec::new();
    while let Some(token) = tokens.next() {
        views.push(match token {
            MoveToken::Line { node, number, line, player } => listed_line(
                (number, line, analysis.seats.with(|seats| seats.side_of(player))),
                move || analysis.board.with(AnalysisBoard::node) == node,
                move || analysis.act(BoardAction::Go(node)),
            )
            .into(),
            MoveToken::Open => {
                let group =
                    div().class("moves variation").attr("role", "group").attr("aria-label", "Variation");
                group.children(variation(analysis, tokens)).into()
            }
            MoveToken::Close => break,
        });
    }
    views.into()
}

fn variation_buttons(analysis: AnalysisScreen) -> View {
    let actions = [
        (BoardAction::BackToGame, "Back to the game"),
        (BoardAction::Promote, "Make it the game"),
        (BoardAction::RemoveVariation, "Remove it"),
    ];
    let row = each(actions, |(action, name)| {
        button().class("button small").children(name).on(events::click, move |_| {
            // The button is about to go.
            host::focus(".steps-row button");
            analysis.act(action);
        })
    });
    div().class("row").attr("role", "group").attr("aria-label", "This variation").children(row).into()
}
