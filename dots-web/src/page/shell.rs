//! The bar, the menu, and the choice of a screen by the address.

use std::time::Duration;

use dots_app::play::Side;
use dots_web::fragment::Fragment;
use dots_web::link::Link;
use sycamore::web::tags;
use web_sys::KeyboardEvent;

use crate::session::Session;
use crate::{play, screens};
use dots_web::ui::controls::{Icon, icon};
use dots_web::ui::host::storage::RECORD;
use dots_web::ui::host::{self, after, listen, offline};
use dots_web::ui::notices::{self, Notices};
use dots_web::ui::prelude::*;

const NAME: &str = "Dots and Boxes";
/// How long all that the first line does not need waits after the page is shown.
const HEAD_START: Duration = Duration::from_millis(300);

/// A screen is shown while the fragment has its key, as in `#help`.
struct Route {
    key: &'static str,
    title: &'static str,
    /// With an icon, it is in the menu.
    icon: Option<Icon>,
    /// It is built anew whenever a link is followed, and has one `h1`, from `controls::heading`.
    view: fn(&Fragment) -> View,
}

/// In the order of the menu. The first is shown when the fragment has no other's key.
static SCREENS: &[Route] = &[
    Route { key: "play", title: "Play", icon: Some(Icon::BOARD), view: |_| play::view() },
    Route { key: "course", title: "Course", icon: Some(Icon::BOOK), view: screens::study::view },
    Route { key: "puzzles", title: "Puzzles", icon: Some(Icon::TARGET), view: screens::study::view },
    Route { key: "position", title: "Analysis", icon: Some(Icon::SEARCH), view: screens::study::view },
    Route { key: "review", title: "Review", icon: None, view: screens::study::view },
    Route { key: "games", title: "Games", icon: Some(Icon::LIST), view: screens::study::view },
    Route { key: "help", title: "Rules and help", icon: Some(Icon::HELP), view: |_| screens::help::view() },
    Route { key: "record", title: "Record", icon: Some(Icon::TROPHY), view: |_| screens::record::view() },
    Route { key: "print", title: "Print", icon: Some(Icon::PRINT), view: |_| screens::print::view() },
];

fn screen_of(fragment: &Fragment) -> &'static Route {
    SCREENS.iter().find(|screen| fragment.get(screen.key).is_some()).unwrap_or(&SCREENS[0])
}

fn is_game(fragment: &Fragment) -> bool {
    screen_of(fragment).key == SCREENS[0].key
}

/// The settings that the fragment chooses, if it is a link to a game.
fn link_of(fragment: &Fragment) -> Option<Link> {
    if !is_game(fragment) || fragment.pairs().all(|(key, _)| [SCREENS[0].key, Link::FROM].contains(&key)) {
        return None;
    }
    let (link, complaint) = Link::read(fragment);
    complaint.into_iter().for_each(|complaint| Notices::get().post(complaint));
    Some(link)
}

fn play_given_game(fragment: &Fragment, session: Session) {
    match Link::given_game(fragment).filter(|_| is_game(fragment)) {
        Some(Ok(game)) => session.play_from(game),
        Some(Err(complaint)) => Notices::get().post(complaint),
        None => {}
    }
}

pub fn view() -> View {
    Notices::provide();
    let fragment = create_signal(host::fragment());
    Session::provide(link_of(&fragment.get_clone()));
    let session = Session::get();
    play_given_game(&fragment.get_clone(), session);
    session.watch(fragment.with(is_game));
    follow_the_address(fragment, session);

    let scope = use_current_scope();
    after(HEAD_START, move || scope.run_in(|| start_the_rest(fragment, session))).forget();

    let screen = move || {
        let fragment = fragment.get_clone();
        let screen = screen_of(&fragment);
        document().set_title(&if is_game(&fragment) {
            NAME.into()
        } else {
            format!("{} · {NAME}", screen.title)
        });
        untrack(|| (screen.view)(&fragment))
    };
    let contents = tags::main().children((Notices::get().view(), notices::log(), screen));
    div().class("shell").children((bar(*fragment), contents)).into()
}

/// Keeps the game's settings in the address, and changes the screen or the game when the address changes.
fn follow_the_address(fragment: Signal<Fragment>, session: Session) {
    let (link, shown) = (create_selector(move || session.link()), create_signal(session.link()));
    create_effect(move || {
        if fragment.with(is_game) {
            shown.set_silent(link.get());
            host::replace_fragment(&link.get().fragment());
        }
    });
    listen(&window(), "hashchange", move |_| {
        let next = host::fragment();
        // Back from the help leads to the link that was shown before it, which must not undo what was chosen there.
        if let Some(link) = link_of(&next).filter(|&link| link != shown.get()) {
            session.open(link);
        }
        play_given_game(&next, session);
        session.watch(is_game(&next));
        fragment.set(next);
        window().scroll_to_with_x_and_y(0.0, 0.0);
        host::focus("main h1");
    });
}

fn start_the_rest(fragment: Signal<Fragment>, session: Session) {
    session.prepare();
    // A damaged record is better reported now than after a game.
    let _ = RECORD.read();
    // A reload would lose the names, since they are never stored.
    let has_nothing_to_lose = move || {
        session.with(|game| {
            !game.is_started() && Side::BOTH.iter().all(|&side| game.typed_name(side).is_empty())
        })
    };
    let is_idle = create_selector(move || fragment.with(is_game) && has_nothing_to_lose());
    offline::keep(move || is_idle.get());
}

fn bar(fragment: ReadSignal<Fragment>) -> View {
    let open = create_signal(false);
    let entries = each(SCREENS, |screen| {
        each(screen.icon, |picture| {
            a().href(format!("#{}", screen.key))
                .attr("aria-current", move || (fragment.with(screen_of).key == screen.key).then_some("page"))
                .on(events::click, move |_| open.set(false))
                .children((icon(picture), screen.title))
        })
    });
    let brand = a()
        .class("brand")
        .href("#play")
        .children((img().src("icon.svg").alt("").width("34").height("34"), NAME));
    let shortcut = showing(
        move || fragment.with(is_game),
        |is_game| match is_game {
            true => {
                a().class("button round").href("#help").attr("aria-label", "Help").children(icon(Icon::HELP))
            }
            false => a().class("button main").href("#play").children("Play"),
        },
    );
    let toggle = button()
        .id("menu")
        .class("button round")
        .attr("aria-label", "Menu")
        .attr("aria-expanded", move || open.get().to_string())
        .on(events::click, move |_| open.set(!open.get()))
        .children(icon(Icon::MENU));
    let scrim = div()
        .class("scrim")
        .bool_attr("hidden", move || !open.get())
        .on(events::click, move |_| open.set(false));
    let menu = nav().class(move || open.get().then_some("open")).children(entries);
    let close = move |event: KeyboardEvent| {
        if event.key() == "Escape" && open.replace(false) {
            host::focus("#menu");
        }
    };
    header().class("bar").on(events::keydown, close).children((brand, shortcut, toggle, scrim, menu)).into()
}
