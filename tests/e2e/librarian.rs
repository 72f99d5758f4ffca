//! The researcher decides a merge on its card.

use carrel_demo::{DemoHost, Library};
use serde_json::json;

use crate::harness::Desktop;

#[test]
fn the_researcher_keeps_the_other_copy_and_takes_one_value_from_the_first() {
    let desktop = Desktop::new();
    let zotero = DemoHost::start_plain(Library::showcase()).unwrap();
    let window = desktop.window(&[]);
    window.pair(&zotero);
    let merge = json!({"operation": "item.merge", "into": "ARTMLKP2", "items": ["ARTMLDP2"]});
    let id = desktop.carrel(&["propose", &merge.to_string()]).id();
    window.click("nav-inbox");
    window.shows("gains", "Full Text PDF");

    window.click("keep-copy-1");
    window.shows("gains", "For chapter 3");
    window.shows("take-date-1 input:checked", "");
    window.click("take-date-0");
    window.shows("take-date-0 input:checked", "");
    window.apply(&id);

    let report = desktop.outcome(&id).data(0);
    assert_eq!(report["chosen"][0]["into"], "1:ARTMLDP2");
    zotero.with_library(|library| {
        assert!(library.is_trashed(1, "ARTMLKP2"));
        assert_eq!(library.parent_key(1, "NTMLKP22").as_deref(), Some("ARTMLDP2"));
        assert_eq!(library.field(1, "ARTMLDP2", "date"), "2023-06-14");
        assert_eq!(library.field(1, "ARTMLDP2", "issue"), "6");
    });
}
