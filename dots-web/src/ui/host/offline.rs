//! The offline copy, and the change to a new version of it. `static/service-worker.js` is the other half.

use wasm_bindgen::prelude::*;
use web_sys::{ServiceWorker, ServiceWorkerRegistration};

use super::listen;
use crate::ui::prelude::*;

/// Has the browser keep the site. A new version takes over, by a reload, at a moment when `is_idle` holds.
pub fn keep(is_idle: impl Fn() -> bool + 'static) {
    let workers = window().navigator().service_worker();
    // Browsers offer this only over HTTPS and on the machine itself.
    if workers.is_undefined() {
        return;
    }
    let (waiting, asked) = (create_signal(None::<ServiceWorker>), create_signal(false));
    create_effect(move || {
        if let Some(version) = waiting.get_clone().filter(|_| is_idle()) {
            asked.set(version.post_message(&JsValue::NULL).is_ok());
        }
    });
    listen(&workers, "controllerchange", move |_| {
        if asked.get() {
            let _ = window().location().reload();
        }
    });

    let scope = use_current_scope();
    let registered = Closure::new(move |registration: JsValue| {
        // Tools that block service workers answer with nothing.
        if let Ok(registration) = registration.dyn_into() {
            scope.run_in(|| watch(registration, waiting));
        }
    });
    // Without the copy the game works as long as there is a connection.
    let refused = Closure::new(|_| {});
    let _ = workers.register("service-worker.js").then2(&registered, &refused);
    on_cleanup(move || drop((registered, refused)));
}

/// Keeps `waiting` at the version that is ready to replace the one in use.
fn watch(registration: ServiceWorkerRegistration, waiting: Signal<Option<ServiceWorker>>) {
    let registration = create_signal(registration);
    let look = move || waiting.set(registration.with(|it| it.waiting().filter(|_| it.active().is_some())));
    let follow = move || {
        if let Some(version) = registration.with(ServiceWorkerRegistration::installing) {
            listen(&version, "statechange", move |_| look());
        }
    };
    look();
    follow();
    listen(&registration.get_clone(), "updatefound", move |_| follow());
    // An installed page may stay open for weeks, and browsers look for a new version only when it loads.
    let offline = Closure::new(|_| {});
    listen(&document(), "visibilitychange", move |_| {
        let _ = registration.with(ServiceWorkerRegistration::update).map(|asked| asked.catch(&offline));
    });
}
