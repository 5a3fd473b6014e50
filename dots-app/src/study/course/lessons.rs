//! The lessons. The tests have the solver confirm every score and count that they state.
//!
//! Stored progress names a task by its lesson's id and its index, so add new tasks at the end of a lesson.

use super::{Lesson, Task};
use crate::study::{Extent, Goal};

/// The course, in the order to take it.
pub const LESSONS: &[Lesson] =
    &[RULES, SAFE_LINES, CHAINS, DOUBLE_DEALING, PRICE_OF_CONTROL, HANDOUT, LONG_CHAIN_RULE, SACRIFICES];

const RULES: Lesson = Lesson {
    id: "rules",
    title: "The rules",
    text: &[
        crate::help::RULES,
        "It does not matter who drew the other three sides. You never have to take a box, and later lessons show \
        when you should not.",
    ],
    shows_chains: false,
    tasks: &[
        Task {
            position: "3x1 drawn=b3,d3,f3,a2,b1,d1,f1",
            goal: Goal::Boxes(3),
            extent: Extent::Game,
            prompt: "The box on the left has three sides. Draw its fourth, go again, and take all three boxes.",
            moral: "Each box earned you another line, so you won 3–0 in one turn.",
        },
        Task {
            position: "2x2 drawn=b5,d5,a4,e4,b3,a2,e2,b1,d1",
            goal: Goal::Boxes(4),
            extent: Extent::Game,
            prompt: "Take all four boxes, with only three lines.",
            moral: "Your last line closed two boxes at once, and both are yours: 4–0.",
        },
    ],
};

const SAFE_LINES: Lesson = Lesson {
    id: "safe-lines",
    title: "Safe lines",
    text: &[
        "If you draw the third side of a box, your opponent can draw the fourth. A line that gives no box its third \
        side is safe. Look at the boxes on both sides of it.",
        "Sooner or later the safe lines run out, and somebody must give boxes away.",
    ],
    shows_chains: false,
    tasks: &[
        Task {
            position: "3x3 b5 g6 d7 e6 g2 b3 b1 f1 g4 d3 b7 d1",
            goal: Goal::Win,
            extent: Extent::Line,
            prompt: "One safe line is left. Find it.",
            moral: "Now the computer must give boxes away, and best play wins 7–2. Any other line loses 1–8.",
        },
        Task {
            position: "3x3 c6 b7 b1 e4 f3 d7 c2 g6 f7 d1 c4 f1",
            goal: Goal::Win,
            extent: Extent::Line,
            prompt: "Again only one line is safe. The edge of the board counts too.",
            moral: "That was the only line that wins, and best play ends 7–2.",
        },
        Task {
            position: "3x2 drawn=b5,c4,g4,b3,d3,g2,b1,d1,f1",
            goal: Goal::Boxes(6),
            extent: Extent::Game,
            prompt: "Take the box that is on offer. You must then draw another line, so make it a safe one, and \
                win every box.",
            moral: "Your safe line left the computer only lines that give boxes away, and you won 6–0.",
        },
    ],
};

const CHAINS: Lesson = Lesson {
    id: "chains",
    title: "Chains",
    text: &[
        "When no safe line is left, the boxes lie in chains. Taking one box of a chain offers the next, so whoever \
        opens a chain can lose all of it. A chain of three boxes or more is long.",
        "If you must give something away, start with the smallest chain. Your opponent takes it, and must then open \
        another for you.",
    ],
    shows_chains: true,
    tasks: &[
        Task {
            position: "2x2 drawn=b5,d5,e4,b3,c2,e2",
            goal: Goal::Win,
            extent: Extent::Game,
            prompt: "There is a single box and a long chain. Give one of them away, and win.",
            moral: "One box bought you the chain, and you win 3–1. Opening the chain loses 1–3.",
        },
        Task {
            position: "4x3 f7 c6 h1 g6 f1 b5 c2 f3 h5 i2 d5 b3 e4 d1 i4",
            goal: Goal::Win,
            extent: Extent::Game,
            prompt: "There are three single boxes and a long chain. Make the computer open the chain.",
            moral: "You traded the single boxes until the computer had only the chain left. Best play wins 10–2.",
        },
    ],
};

const DOUBLE_DEALING: Lesson = Lesson {
    id: "double-dealing",
    title: "Double-dealing",
    text: &[
        "Whoever takes the last box of a chain must draw another line, which may open the next chain.",
        "You can avoid that. Take all but the last two boxes, and then draw the line at the far end of those two. \
        This is a double-deal. Your opponent gets the pair, but must open the next chain. The player who can go on \
        like this has control, and takes the whole of the last chain.",
    ],
    shows_chains: true,
    tasks: &[
        Task {
            position: "3x2 b5 d5 f5 b3 d3 f3 b1 d1 f1 a4",
            goal: Goal::Win,
            extent: Extent::Game,
            prompt: "The computer has opened the upper chain. Take one box, and decline the other two.",
            moral: "You gave up two boxes and got three, to win 4–2. Taking the whole chain only draws 3–3.",
        },
        Task {
            position: "4x3 b7 d7 f7 h7 b5 d5 f5 h5 b3 d3 f3 h3 b1 d1 f1 h1 a6",
            goal: Goal::Win,
            extent: Extent::Game,
            prompt: "There are three long chains. Keep control until the last one.",
            moral: "Best play declines twice and wins 8–4. Taking all of the first chain only draws 6–6.",
        },
    ],
};

const PRICE_OF_CONTROL: Lesson = Lesson {
    id: "loops",
    title: "Loops, and the price of control",
    text: &[
        "A loop is a chain that closes on itself. To keep control in a loop you must decline its last four boxes: \
        draw the line that cuts them into two pairs.",
        "So control costs two boxes in a chain, and four in a loop. It is not always worth that. Before you decline, \
        count what you will get for it.",
    ],
    shows_chains: true,
    tasks: &[
        Task {
            position: "5x2 drawn=b5,d5,h5,j5,a4,e4,k4,b3,f3,h3,a2,e2,k2,b1,d1,h1,j1",
            goal: Goal::Win,
            extent: Extent::Game,
            prompt: "The loop of four on the left is open, and a chain of six waits on the right. Keep control.",
            moral: "Declining the whole loop wins 6–4. Taking it loses 4–6.",
        },
        Task {
            position: "4x3 drawn=b7,d7,f7,h7,a6,e6,i6,a4,c4,e4,g4,i4,b3,a2,e2,g2,i2,b1,d1",
            goal: Goal::Win,
            extent: Extent::Game,
            prompt: "This loop has six boxes. Take as many as you can without losing control.",
            moral: "Taking two and declining four wins 8–4. Taking all six only draws 6–6.",
        },
        Task {
            position: "3x4 b9 d9 f9 b7 d7 f7 b5 d5 f5 b3 d3 f3 b1 d1 f1 a8",
            goal: Goal::Win,
            extent: Extent::Turn,
            prompt: "Four chains have three boxes each, and the first is open. Is control worth its price?",
            moral: "Each of these chains pays one box and costs two. Taking all of the first wins 7–5, and declining \
                only draws 6–6.",
        },
    ],
};

const HANDOUT: Lesson = Lesson {
    id: "handout",
    title: "The hard-hearted handout",
    text: &[
        "A chain of two boxes can be given away in two ways. If you open it at an end, your opponent can decline it \
        with a double-deal, and the next chain is yours to open after all.",
        "Draw the line between the two boxes instead. That is the hard-hearted handout, and no double-deal answers it.",
    ],
    shows_chains: true,
    tasks: &[
        Task {
            position: "3x3 e4 f3 c2 g2 b1 a4 c4 e6 d1 b7 f7 a6 d7",
            goal: Goal::Win,
            extent: Extent::Game,
            prompt: "Give the pair away so that the computer must open the long chain.",
            moral: "The middle line wins 7–2. Either end of the same pair loses 2–7.",
        },
        Task {
            position: "4x3 a2 h7 b3 d5 e4 a6 g6 c6 h3 h1 e2 a4 g4 f1 f7 d1",
            goal: Goal::Win,
            extent: Extent::Game,
            prompt: "There is a pair and two long chains. Get control, and then keep it.",
            moral: "A handout and a double-deal win 8–4. Opening the pair at an end loses 4–8.",
        },
    ],
};

const LONG_CHAIN_RULE: Lesson = Lesson {
    id: "long-chain-rule",
    title: "The long chain rule",
    text: &[
        "Control goes to the player for whom the first long chain is opened, and the number of long chains decides \
        who that is. Short chains and loops do not count.",
        "Whoever drew the game's first line wants the dots and the long chains to add up to an even number. The other \
        player wants it odd. So the starter wants an even number of long chains on 3x3 and 5x5, and an odd number on \
        4x4. Use your safe lines to grow, join or split chains until the count is yours.",
    ],
    shows_chains: true,
    tasks: &[
        Task {
            position: "3x3 d1 a2 g6 b7 b3 d5 d7 f5 a6 a4 d3 g2",
            goal: Goal::Win,
            extent: Extent::Game,
            prompt: "You started, so you want an even number of long chains. There is one. Make a second, and win.",
            moral: "With two long chains you have control, and best play wins 7–2. Any other line loses 0–9.",
        },
        Task {
            position: "4x4 e8 c4 i6 e4 d1 i8 b7 c8 h3 a4 c2 g8 f3 i4 b1 g6 i2 e6",
            goal: Goal::Win,
            extent: Extent::Line,
            prompt: "You started, and on 4x4 you want an odd number of long chains. Which safe line settles it?",
            moral: "The game will have three long chains, and best play wins 10–6.",
        },
        Task {
            position: "5x5 b5 e2 e8 j9 c2 c6 g4 j11 b1 i2 h3 e6 f11 h7 k8 e10 j3 f7 i6 e4 a8 j5 c10 a4 h9 c8",
            goal: Goal::Win,
            extent: Extent::Line,
            prompt: "You started, and on 5x5 you want an even number of long chains. There are three so far.",
            moral: "That makes a fourth long chain, and best play wins 16–9.",
        },
    ],
};

const SACRIFICES: Lesson = Lesson {
    id: "sacrifices",
    title: "Sacrificing for the count",
    text: &[
        "Sometimes no safe line gives you the number of long chains that you want. Then give a box away, to break up \
        a long chain before it forms.",
        "Control is often worth many boxes, so one or two are a small price. Count the long chains first, and only \
        then look for safe lines.",
    ],
    shows_chains: true,
    tasks: &[
        Task {
            position: "3x3 e6 e4 b3 a6 g4 d5 b7 b1 d1 a4 e2",
            goal: Goal::Win,
            extent: Extent::Game,
            prompt: "The computer started, so you want an odd number of long chains. There is one, and a second is \
                forming on the right. Stop it.",
            moral: "One box kept the count at one, and best play wins 7–2. Every safe line loses 2–7.",
        },
        Task {
            position: "4x4 i2 c4 a4 d3 d9 c8 g2 b9 f1 f9 i4 c6 i6 e6 c2 h7 f7 i8",
            goal: Goal::Win,
            extent: Extent::Line,
            prompt: "You started, and on 4x4 you want an odd number of long chains. Where can a second one form?",
            moral: "That box cuts the left column in two, and best play wins 10–6. No safe line wins.",
        },
    ],
};
