//! The chains and loops of a position, who has control, and what each player wants of the long chain count.

use dots_engine::{BoxId, Chain, Line, Player, Position};
use serde::Serialize;

use crate::study::reason::Endgame;
use crate::study::wording::the;
use crate::text::counted;

/// A chain or a loop to draw. Join the middle of each box to the middle of each of its sides among `lines`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct OverlayChain {
    /// `long chain`, `short chain` or `loop`.
    pub kind: String,
    /// Its boxes.
    pub boxes: Vec<BoxId>,
    /// Their free sides.
    pub lines: Vec<Line>,
    /// Whether one of its boxes can be taken.
    pub on_offer: bool,
}

/// The structure of a position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Overlay {
    /// Every chain and loop.
    pub chains: Vec<OverlayChain>,
    /// The player who has control or gets it, if anybody does.
    pub control: Option<Player>,
    /// Whether `control` comes from the board or from proven best play. If not, it is the long chain rule's guess.
    pub control_is_proven: bool,
    /// The player who wants an even number of long chains, where the rule applies.
    pub wants_even: Option<Player>,
    /// The same in sentences: the count, what each player wants, and control.
    pub sentences: Vec<String>,
}

impl Overlay {
    /// The overlay of a position, given its best play to the end where that is known.
    pub fn new(position: &Position, best_play: Option<&[Line]>) -> Self {
        let chain = |chain: Chain| OverlayChain {
            kind: chain.kind().to_string(),
            boxes: chain.boxes.in_reading_order(),
            lines: chain.lines.in_reading_order(),
            on_offer: chain.is_open(),
        };
        let mut overlay = Self {
            chains: position.chains().map(chain).collect(),
            control: None,
            control_is_proven: false,
            wants_even: None,
            sentences: vec!["The long chain rule does not apply here.".into()],
        };
        let Some(rule) = position.long_chain_rule() else { return overlay };
        let (mover, may_decline) =
            (position.to_move(), position.offer().is_some_and(|offer| offer.double_deal.is_some()));
        let (control, sentence) = match best_play
            .map(|lines| Endgame::of(position, lines.iter().copied()).controller)
        {
            _ if may_decline => {
                (Some(mover), format!("{mover} has control, and may keep it by declining the last boxes."))
            }
            Some(Some(player)) => {
                (Some(player), format!("In the best play shown, {} gets control.", the(player)))
            }
            Some(None) => (None, "In the best play shown, no long chain or loop is opened.".into()),
            None => {
                let player = rule.favours();
                (
                    Some(player),
                    format!(
                        "If the count stays so, {} gets control. That is a guide, not a proof.",
                        the(player)
                    ),
                )
            }
        };
        let loops = position.chains().filter(Chain::is_loop).count();
        let loops =
            if loops == 0 { String::new() } else { format!(", beside {}", counted(loops, "loop", "loops")) };
        overlay.sentences = vec![
            format!("So far: {}{loops}.", counted(rule.long_chains.into(), "long chain", "long chains")),
            format!(
                "{} wants an even number of long chains, and {} an odd one.",
                rule.wants_even,
                the(rule.wants_even.opponent())
            ),
            sentence,
        ];
        Self {
            control,
            control_is_proven: may_decline || best_play.is_some(),
            wants_even: Some(rule.wants_even),
            ..overlay
        }
    }
}
