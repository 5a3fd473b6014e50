//! The board that every screen uses: [`board`] takes lines by touch, mouse and keys, and [`diagram`] is a picture.

mod drawing;
mod scene;

use std::rc::Rc;

use crate::geometry::{BoardSpot, extent, line_at, line_of_stroke};
use dots_app::play::Cursor;
use dots_engine::{Line, Size};
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent, MouseEvent, PointerEvent};

pub use self::drawing::{side_name, token};
pub use self::scene::{Label, Mark, Scene, Strand};
use crate::ui::host;
use crate::ui::prelude::*;

/// Within so many milliseconds of a press, a click is that press again.
const ECHO: f64 = 500.0;

/// A board that calls `pick` with any line that is chosen, drawn or free. Put it in an element of class `stage`.
pub fn board(scene: ReadSignal<Scene>, pick: impl Fn(Line) + 'static) -> View {
    // The board may be rebuilt by what `pick` does, so that runs in the scope of the board's owner.
    let owner = use_current_scope();
    let pick: Rc<dyn Fn(Line)> = Rc::new(move |line| owner.run_in(|| pick(line)));
    showing(
        move || scene.with(|scene| scene.position.size()),
        move |size| Picker::new(size, pick.clone()).view(scene),
    )
}

/// A board to look at, with what it shows in words.
pub fn diagram(scene: Scene, description: String) -> View {
    let (size, scene) = (scene.position.size(), *create_signal(scene));
    let lines = each(size.lines(), |line| drawing::line(scene, line, size, || false));
    drawing::board(scene, size, lines).attr("role", "img").attr("aria-label", description).into()
}

/// Gives the keys to the board.
pub fn focus() {
    host::focus(".board [tabindex='0']");
}

#[derive(Clone, Copy)]
struct Picker {
    size: Size,
    pick: Signal<Rc<dyn Fn(Line)>>,
    /// The pointer that is down, and where it came down.
    press: Signal<Option<(i32, BoardSpot)>>,
    /// When the last press ended.
    released: Signal<f64>,
    pointed: Signal<Option<Line>>,
    cursor: Signal<Cursor>,
}

impl Picker {
    fn new(size: Size, pick: Rc<dyn Fn(Line)>) -> Self {
        Self {
            size,
            pick: create_signal(pick),
            press: create_signal(None),
            released: create_signal(f64::MIN),
            pointed: create_signal(None),
            cursor: create_signal(Cursor::central(size)),
        }
    }

    fn view(self, scene: ReadSignal<Scene>) -> View {
        let lines = each(self.size.lines().in_reading_order(), |line| {
            let spoken = create_selector(move || scene.with(|scene| scene.spoken(line)));
            drawing::line(scene, line, self.size, move || self.pointed.get() == Some(line))
                .attr("role", "button")
                .attr("aria-label", move || spoken.get_clone())
                .attr("tabindex", move || if self.cursor.get().line == line { "0" } else { "-1" })
                .on(events::keydown, move |event| self.key(&event, line))
                .on(events::click, move |event| self.click(&event, line))
        });
        drawing::board(scene, self.size, lines)
            .attr("role", "application")
            .attr(
                "aria-label",
                format!("Board, {}. Arrow keys choose a line, and Enter draws it.", self.size),
            )
            .attr("data-mover", move || scene.with(|scene| scene.mover.map(side_name)))
            .on(events::pointerdown, move |event| self.down(&event))
            .on(events::pointermove, move |event| self.moved(&event))
            .on(events::pointerup, move |event| self.up(&event))
            .on(events::pointercancel, move |_| self.forget())
            .on(events::pointerleave, move |_| self.forget())
            .into()
    }

    fn spot(self, event: &PointerEvent) -> BoardSpot {
        let board: Element = event.current_target().expect("the event is being handled").unchecked_into();
        let frame = board.get_bounding_client_rect();
        let scale = f64::from(extent(self.size)[0]) / frame.width();
        [f64::from(event.client_x()) - frame.x(), f64::from(event.client_y()) - frame.y()]
            .map(|at| at * scale)
    }

    /// A second finger is a pinch, and calls the press off.
    fn down(self, event: &PointerEvent) {
        let spot = self.spot(event);
        let is_press = event.is_primary() && event.button() == 0;
        self.press.set(is_press.then(|| (event.pointer_id(), spot)));
        self.point(line_at(spot, self.size).filter(|_| is_press));
    }

    fn moved(self, event: &PointerEvent) {
        match self.pressed_at(event) {
            Some(from) => self.point(line_of_stroke(from, self.spot(event), self.size)),
            None if event.buttons() == 0 => self.point(line_at(self.spot(event), self.size)),
            None => {}
        }
    }

    /// The line is drawn when the press ends, so that a finger can slide to the right one first.
    fn up(self, event: &PointerEvent) {
        let Some(from) = self.pressed_at(event) else { return };
        self.forget();
        self.released.set(event.time_stamp());
        if let Some(line) = line_of_stroke(from, self.spot(event), self.size) {
            self.choose(line);
        }
    }

    /// A screen reader clicks without a press.
    fn click(self, event: &MouseEvent, line: Line) {
        if event.time_stamp() - self.released.get() > ECHO || !event.is_trusted() {
            self.choose(line);
        }
    }

    fn key(self, event: &KeyboardEvent, line: Line) {
        if event.alt_key() || event.ctrl_key() || event.meta_key() {
            return;
        }
        match event.key().as_str() {
            "ArrowLeft" => self.step(line, -1, 0),
            "ArrowRight" => self.step(line, 1, 0),
            "ArrowUp" => self.step(line, 0, 1),
            "ArrowDown" => self.step(line, 0, -1),
            "Enter" | " " if event.repeat() => {}
            "Enter" | " " => self.choose(line),
            _ => return,
        }
        event.prevent_default();
        event.stop_propagation();
    }

    fn step(self, from: Line, right: i8, up: i8) {
        let cursor = Some(self.cursor.get()).filter(|cursor| cursor.line == from).unwrap_or(from.into());
        self.cursor.set(cursor.moved(right, up, self.size));
        focus();
    }

    fn choose(self, line: Line) {
        if self.cursor.get().line != line {
            self.cursor.set(line.into());
        }
        self.pick.get_clone()(line);
    }

    fn pressed_at(self, event: &PointerEvent) -> Option<BoardSpot> {
        self.press.get().filter(|&(pointer, _)| pointer == event.pointer_id()).map(|(_, spot)| spot)
    }

    fn point(self, line: Option<Line>) {
        if self.pointed.get() != line {
            self.pointed.set(line);
        }
    }

    fn forget(self) {
        self.press.set(None);
        self.point(None);
    }
}
