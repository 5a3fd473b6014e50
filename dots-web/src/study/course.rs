//! The course: the list of its lessons, and a lesson with its positions to play.

use dots_app::study::{Course, CourseProgress, Exercise, LESSONS, Lesson, Overlay, Stage, TaskId};
use dots_web::fragment::Fragment;
use dots_web::study_links::Seats;
use dots_web::ui::board::{Scene, diagram};
use dots_web::ui::controls::{Icon, heading, icon};
use dots_web::ui::host::storage::Slot;
use dots_web::ui::prelude::*;

use crate::desk::{self, Desk};
use crate::driver::Driver;
use crate::parts::{go_to, keep_address, link, meter};
use crate::{chains, exercise};

const PROGRESS: Slot<CourseProgress> = Slot::new("dots.course", "The progress in the course");

/// `#course` lists the lessons, and `#course=ID&step=2` opens one.
pub fn view(fragment: &Fragment) -> View {
    let progress = PROGRESS.read().unwrap_or_default();
    let Some(index) = LESSONS.iter().position(|lesson| fragment.get("course") == Some(lesson.id)) else {
        return contents(&progress);
    };
    let asked = fragment.get("step").and_then(|step| step.parse::<usize>().ok()?.checked_sub(1));
    let unsolved = (0..LESSONS[index].tasks.len()).find(|&task| !is_solved(&progress, index, task));
    let mut course = Course::new(&progress);
    let _ = course.open(index, asked.or(unsolved).unwrap_or(0)) || course.open(index, 0);
    lesson(course, progress)
}

fn is_solved(progress: &CourseProgress, lesson: usize, task: usize) -> bool {
    TaskId::new(lesson, task).is_some_and(|id| progress.has(id))
}

fn lesson_link(lesson: &Lesson) -> Fragment {
    Fragment::default().with("course", lesson.id)
}

fn contents(progress: &CourseProgress) -> View {
    let is_finished = TaskId::all().all(|id| progress.has(id));
    let next = lesson_link(Course::new(progress).lesson()).to_string();
    let way_on = match is_finished {
        true => link(Icon::TARGET, "On to the puzzles", || "#puzzles".into()),
        false if *progress == CourseProgress::default() => link(Icon::START, "Start", move || next.clone()),
        false => link(Icon::START, "Go on", move || next.clone()),
    };
    let lead = p().children(format!("From the rules to the long chain rule. {}", progress.summary()));
    let cards =
        each((1..).zip(LESSONS), |(number, lesson)| li().children(lesson_card(number, lesson, progress)));
    div()
        .class("screen course")
        .children((heading("Course"), div().class("lead").children((lead, way_on.class("button main")))))
        .children(ul().class("lessons").children(cards))
        .into()
}

fn lesson_card(number: usize, lesson: &'static Lesson, progress: &CourseProgress) -> View {
    let (solved, count) = (progress.solved(lesson), lesson.tasks.len());
    let pictures = each(lesson.tasks.first(), |task| {
        let scene = scene(&task.exercise(), lesson.shows_chains);
        diagram(Scene { coordinates: false, marks: Vec::new(), ..scene }, String::new())
    });
    let state = match solved {
        _ if solved == count => View::from((icon(Icon::TICK), "Finished")),
        _ => format!("{solved} of {count} solved").into(),
    };
    let text = (
        span().class("caption").children(format!("Lesson {number} ")),
        h2().children(lesson.title),
        meter(move || solved as f64 / count as f64),
        span().class("faint state").children(state),
    );
    a().class(if solved == count { "card finished" } else { "card" })
        .href(lesson_link(lesson).to_string())
        .children((
            div().class("thumbnail").attr("aria-hidden", "true").children(pictures),
            div().children(text),
        ))
        .into()
}

fn scene(exercise: &Exercise, shows_chains: bool) -> Scene {
    let overlay = shows_chains.then(|| Overlay::new(exercise.game().position(), None));
    let mut scene = exercise::scene(exercise, &Seats::against_computer(exercise.player()));
    scene.strands = overlay.as_ref().map(chains::strands).unwrap_or_default();
    scene
}

fn lesson(course: Course, progress: CourseProgress) -> View {
    let (lesson, index, progress) = (course.lesson(), course.place().0, create_signal(progress));
    let count = move |course: &mut Course| {
        let Some(solved) = course.take_solved() else { return };
        // If it cannot be stored, a notice has said so.
        let _ = PROGRESS.change(|kept| kept.add(solved));
        progress.update(|shown| shown.add(solved));
    };
    let course = Driver::new(course, count);
    let task = move || course.with(Course::place).1;
    keep_address(move || lesson_link(lesson).with("step", task() + 1));

    let is_last = move || task() + 1 == lesson.tasks.len();
    let next = move || match (course.stage(), is_last()) {
        (Some(Stage::Solved), false) => "Next",
        (Some(Stage::Solved), true) if index + 1 < LESSONS.len() => "Next lesson",
        (Some(Stage::Solved), true) => "Finish",
        _ => "Skip",
    };
    let go_on = move || match LESSONS.get(index + 1) {
        _ if !is_last() => _ = course.change(Course::next_task),
        Some(next) => go_to(&lesson_link(next)),
        None => go_to(&Fragment::default().with("course", "")),
    };
    let place = a()
        .class("caption")
        .href("#course")
        .children((icon(Icon::BACK), format!("Lesson {} of {}", index + 1, LESSONS.len())));
    let text = div().class("lesson-text").children(each(lesson.text, |&paragraph| p().children(paragraph)));
    let scene = create_selector(move || course.with(|it| scene(it.exercise(), it.shows_chains())));
    let main = (
        exercise::feedback(course, Course::message, View::new()),
        exercise::buttons(course, next, go_on),
        steps(course, *progress),
        each(lesson.shows_chains.then(chains::key), |key| key),
    );
    Desk {
        class: "lesson",
        head: (place, heading(lesson.title), text).into(),
        players: desk::players(scene, |_| String::new()),
        stage: desk::stage(scene, move |line| exercise::pick(course, line), View::new()),
        main: main.into(),
        more: View::new(),
    }
    .into()
}

/// A button for each of the lesson's positions.
fn steps(course: Driver<Course>, progress: ReadSignal<CourseProgress>) -> View {
    let (lesson, count) = course.with(|it| (it.place().0, it.lesson().tasks.len()));
    let step = |task: usize| {
        let is_solved = create_selector(move || progress.with(|it| is_solved(it, lesson, task)));
        button()
            .bool_attr("data-solved", is_solved)
            .attr("aria-label", move || {
                format!("Position {}{}", task + 1, if is_solved.get() { ", solved" } else { "" })
            })
            .attr("aria-current", move || (course.with(Course::place).1 == task).then_some("step"))
            .on(events::click, move |_| _ = course.change(|it| it.open(lesson, task)))
            .children(showing(
                move || is_solved.get(),
                move |is_solved| if is_solved { icon(Icon::TICK) } else { (task + 1).into() },
            ))
    };
    div()
        .class("positions")
        .attr("role", "group")
        .attr("aria-label", "Positions")
        .children(each(0..count, step))
        .into()
}
