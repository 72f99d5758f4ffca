//! How an object is named.

use carrel_model::plain_title;

#[test]
fn only_zoteros_own_styles_leave_a_title() {
    let styled = r#"CO<sub>2</sub> in <i><span class="nocase">Acacia</span></i> <u>roots</u>"#;
    assert_eq!(plain_title(styled), "CO2 in Acacia <u>roots</u>");
    assert_eq!(plain_title("The <b> element, for x < 3"), "The <b> element, for x < 3");
}

#[test]
fn a_date_added_is_compared_whole() {
    use carrel_model::{
        Property, Value,
        comparison::{ValueView, Wording},
    };

    let [old, new] =
        ["2021-06-16T12:00:00Z", "2021-01-17T12:00:00Z"].map(|it| Value::text(it).into());
    let shown = |field| match Wording::english().compare(&Property::field(field), &old, &new).1 {
        ValueView::Known(spans) => {
            Vec::from_iter(spans.into_iter().map(|it| (it.text, it.changed)))
        }
        other => panic!("{other:?}"),
    };
    assert_eq!(shown("dateAdded"), [("2021-01-17 12:00:00 UTC".to_owned(), true)]);
    // Anywhere else it is text, and is shown as it is stored.
    assert_eq!(String::from_iter(shown("date").into_iter().map(|it| it.0)), "2021-01-17T12:00:00Z");
}
