//! How an object is named.

use carrel_model::plain_title;

#[test]
fn only_zoteros_own_styles_leave_a_title() {
    let styled = r#"CO<sub>2</sub> in <i><span class="nocase">Acacia</span></i> <u>roots</u>"#;
    assert_eq!(plain_title(styled), "CO2 in Acacia <u>roots</u>");
    assert_eq!(plain_title("The <b> element, for x < 3"), "The <b> element, for x < 3");
}
