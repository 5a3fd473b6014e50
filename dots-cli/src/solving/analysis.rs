//! A position's analysis, for people and as JSON.

use std::io::{self, Write};

use dots_engine::notation::Diagram;
use dots_engine::{BoxId, Chain, Game, Line, LineSet, Player, Position};
use dots_solver::{Analysis, LineValue};
use serde::Serialize;

use super::wording::{self, the};
use super::{estimate, json, nim};
use crate::message::{counted, signed};

/// What to write on a line: its value, or a question mark.
fn label(entry: &LineValue) -> String {
    entry.bounds.exact().map_or("?".into(), signed)
}

/// The board with each line's value on it, the verdict, and the structure of the position.
pub fn write_page(
    out: &mut impl Write,
    position: &Position,
    analysis: &Analysis,
    estimate: Option<Line>,
) -> io::Result<()> {
    let labels = analysis.lines.iter().map(|entry| (entry.line.point(), label(entry)));
    wording::write_board(out, position, &Diagram::new(position).with_labels(labels))?;
    wording::write_verdict(out, position, analysis.solution.bounds)?;
    if position.is_over() {
        return Ok(());
    }
    write_best_lines(out, analysis)?;
    estimate.map_or(Ok(()), |line| writeln!(out, "{}", estimate::sentence(line)))?;
    let unknown = if analysis.is_complete() { "" } else { "; ? marks a value not yet proven" };
    writeln!(out, "Each line shows its value for {}{unknown}.\n", the(position.to_move()))?;

    write_chains(out, position)?;
    match position.safe_lines() {
        safe if safe.is_empty() => writeln!(out, "Safe lines: none")?,
        safe => writeln!(out, "Safe lines ({}): {safe}", safe.len())?,
    }
    write_long_chain_rule(out, position)?;
    wording::write_effort(out, analysis.solution.nodes, analysis.solution.elapsed)
}

fn write_best_lines(out: &mut impl Write, analysis: &Analysis) -> io::Result<()> {
    let best: LineSet = analysis.best_lines().collect();
    let top = analysis.solution.bounds.upper;
    let undecided = analysis.lines.iter().any(|entry| entry.bounds.lower < top && entry.bounds.upper == top);
    match best.len() {
        0 => wording::write_best_line(out, &analysis.solution),
        _ if undecided => writeln!(out, "Best lines: {best}, and perhaps others"),
        1 => writeln!(out, "Best line: {best}"),
        _ => writeln!(out, "Best lines: {best}"),
    }
}

/// Longest first.
fn chains(position: &Position) -> Vec<Chain> {
    let mut chains: Vec<_> = position.chains().collect();
    chains.sort_by_key(|chain| std::cmp::Reverse(chain.length()));
    chains
}

fn write_chains(out: &mut impl Write, position: &Position) -> io::Result<()> {
    let chains = chains(position);
    writeln!(out, "Chains and loops, by their boxes:{}", if chains.is_empty() { " none" } else { "" })?;
    for chain in chains {
        let offered = if chain.is_open() { ", on offer" } else { "" };
        writeln!(out, "  {} of {}{offered}: {}", chain.kind(), chain.length(), chain.boxes)?;
    }
    Ok(())
}

fn write_long_chain_rule(out: &mut impl Write, position: &Position) -> io::Result<()> {
    let Some(rule) = position.long_chain_rule() else {
        return writeln!(out, "The long chain rule does not apply here.");
    };
    let count = counted(rule.long_chains.into(), "long chain", "long chains");
    writeln!(out, "Long chain rule: {} wants an even number of long chains.", the(rule.wants_even))?;
    writeln!(out, "With {count} so far, it favours {}.", the(rule.favours()))
}

pub fn write_json(
    out: &mut impl Write,
    game: &Game,
    analysis: &Analysis,
    estimate: Option<Line>,
    nim: Option<nim::Fields>,
) -> anyhow::Result<()> {
    #[derive(Serialize)]
    struct More {
        estimate: Option<Line>,
        moves: Vec<Move>,
        chains: Vec<Run>,
        safe_lines: Vec<Line>,
        long_chain_rule_favours: Option<Player>,
        #[serde(flatten)]
        nim: Option<nim::Fields>,
    }
    #[derive(Serialize)]
    struct Move {
        line: Line,
        #[serde(flatten)]
        value: json::Value,
    }
    #[derive(Serialize)]
    struct Run {
        boxes: Vec<BoxId>,
        r#loop: bool,
        on_offer: bool,
    }
    let position = game.position();
    let run = |chain: Chain| Run {
        boxes: chain.boxes.in_reading_order(),
        r#loop: chain.is_loop(),
        on_offer: chain.is_open(),
    };
    let more = More {
        estimate,
        moves: analysis
            .lines
            .iter()
            .map(|entry| Move { line: entry.line, value: entry.bounds.into() })
            .collect(),
        chains: chains(position).into_iter().map(run).collect(),
        safe_lines: position.safe_lines().in_reading_order(),
        long_chain_rule_favours: position.long_chain_rule().map(|rule| rule.favours()),
        nim,
    };
    json::write_line(out, &json::Solved::new(game, &analysis.solution, more))
}
