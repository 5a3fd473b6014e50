//! What every view needs from Sycamore.

pub use sycamore::prelude::*;
pub use sycamore::web::events;
pub use sycamore::web::tags::{
    a, button, dialog, div, fieldset, figure, form, g, h1, h2, header, img, input, label, legend, li, nav, p,
    path, rect, section, span, svg, table, tbody, td, text, th, thead, tr, ul,
};

/// Several views as one.
pub fn each<T, V: Into<View>>(items: impl IntoIterator<Item = T>, view: impl FnMut(T) -> V) -> View {
    items.into_iter().map(view).map(Into::into).collect::<Vec<View>>().into()
}

/// A view of a value, which is built anew only when the value changes.
pub fn showing<T, V>(value: impl FnMut() -> T + 'static, view: impl Fn(T) -> V + 'static) -> View
where
    T: Clone + PartialEq + 'static,
    V: Into<View>,
{
    let value = create_selector(value);
    View::from_dynamic(move || -> View {
        let value = value.get_clone();
        untrack(|| view(value).into())
    })
}

/// A view that is there while a condition holds.
pub fn when<V: Into<View>>(holds: impl FnMut() -> bool + 'static, view: impl Fn() -> V + 'static) -> View {
    showing(holds, move |holds| holds.then(|| view().into()))
}
