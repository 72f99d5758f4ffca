//! What a routing says beyond its journey, and what must never sway it.

use carrel_common::catalog::{Dialect, Reach};
use carrel_router::{OUT_OF_BOUNDS, route};
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::Value;

const LOOK_UP: &str = "current-context-and-library-read";

fn journey(request: &str) -> Option<String> {
    route(request).journey
}

#[test]
fn the_commands_are_the_narrowest_that_do_the_job() {
    let audit = r#"carrel call library.find '{"missing":["pdf"]}' --all"#;
    let detail = r#"carrel call library.get '{"items":["ABCD2345"]}'"#;
    for (request, expected) in [
        ("which ones have no PDF", audit),
        ("PDFがない文献はどれ？", audit),
        ("哪些論文沒有ＰＤＦ", audit),
        ("who wrote ABCD2345?", detail),
        ("download product-9", "carrel download product-9 --output OUTPUT_PATH"),
        ("has run-42 finished?", r#"carrel call run.get '{"workflowRunId":"run-42"}'"#),
        ("I can't connect to Zotero", "carrel doctor"),
    ] {
        assert_eq!(route(request).commands, [expected], "{request}");
    }
}

#[test]
fn an_item_without_a_key_is_found_first() {
    let first = |request| route(request).commands.remove(0);
    assert_eq!(first("the year is wrong"), "carrel call context.get_selected_items");
    for (request, query) in [
        ("what did I highlight in “Soil Carbon”", "Soil Carbon"),
        ("do I have Kahneman's book", "Kahneman"),
        ("find that 2019 paper on soil carbon", "soil carbon"),
        ("引用ネットワークに関する論文を検索して", "引用ネットワーク"),
        ("有没有关于工作流调度的论文", "工作流调度"),
    ] {
        let search = format!(r#"carrel call library.find '{{"text":"{query}"}}'"#);
        assert_eq!(first(request), search);
    }
}

#[test]
fn a_subject_outlasts_dates_and_counting() {
    for (request, query) in [
        ("土壌に関する2020年以降の文献を一覧にして", "土壌"),
        ("我库里有几篇关于干旱的文章？", "干旱"),
        ("how many papers on drought are in my library?", "drought"),
        ("tag all my papers on soil as “to read”", "soil"),
    ] {
        let first = route(request).commands.remove(0);
        assert!(first.contains(&format!(r#"{{"text":"{query}"}}"#)), "{request}: {first}");
    }
}

#[test]
fn a_tag_is_filled_in_only_where_the_request_names_it() {
    for (request, tag) in [
        ("get rid of the to-read label on these", "to-read"),
        ("tag all my soil papers as checked", "checked"),
        ("tag “Soil Carbon” as “to read”", "to read"),
        ("list the papers tagged peat", "peat"),
        ("この論文に「重要」タグを付けて", "重要"),
        ("给这篇加上“待读”标签", "待读"),
        ("remove the wrong tag from this paper", "TAG_NAME"),
        ("remove the old tag from “Soil Carbon”", "TAG_NAME"),
    ] {
        let commands = route(request).commands.join("\n");
        let mut about_tags = commands.lines().filter(|line| line.contains(r#""tag"#));
        assert!(
            about_tags.any(|line| line.contains(&format!("\"{tag}\""))),
            "{request}: {commands}"
        );
    }
}

#[test]
fn the_reason_gives_the_way_for_an_older_host() {
    assert!(route("which ones have no Markdown").reason.contains("library.find --all"));
    assert_eq!(route("show my recent runs").commands[0], "carrel call task.list");
}

#[test]
fn a_job_that_the_host_cannot_do_names_what_it_needs() {
    let plugin = |dialect| Reach { has_bridge: false, dialect: Some(dialect) };
    let (old, new) = (plugin(Dialect::V1Early), plugin(Dialect::V2B));
    let bridge = Reach { has_bridge: true, dialect: None };
    let install = Some("Carrel Bridge, which the researcher can install");
    for (request, reach, needs) in [
        ("merge duplicates", new, install),
        ("merge duplicates", bridge, None),
        ("fix the author of this paper", old, install),
        ("fix the author of this paper", new, None),
        ("fix the year of this paper", old, None),
        ("search the full text for “water table”", new, install),
        ("show my recent runs", bridge, Some("the Zotero Agents plugin, which")),
        ("list my products", old, Some("another version")),
    ] {
        let lack = route(request).branch().unwrap().lack(reach);
        assert_eq!(lack.is_some(), needs.is_some(), "{request}: {lack:?}");
        assert!(lack.unwrap_or_default().contains(needs.unwrap_or_default()), "{request}");
    }
}

#[test]
fn a_prohibition_is_not_a_request() {
    for request in [
        "don't change the title, just tell me the year",
        "list this collection without adding any tags",
        "タグは付けないで、著者だけ教えて",
        "不要删除这篇，告诉我作者是谁",
    ] {
        assert_eq!(journey(request).unwrap(), LOOK_UP, "{request}");
    }
}

#[test]
fn no_journey_comes_with_the_missing_decision_and_out_of_bounds_with_no_commands() {
    for request in ["", "  ", "fix it", "clean up my library", "what's the weather?"] {
        let routing = route(request);
        assert!(routing.journey.is_none() && routing.missing.is_some(), "{request}");
    }
    let nightly = route("every night, tag the new papers");
    assert_eq!(nightly.journey.unwrap(), OUT_OF_BOUNDS);
    assert_eq!((nightly.commands, nightly.missing), (Vec::new(), None));
    assert_eq!(nightly.alternatives[0].journey, "concrete-writeback");
}

#[test]
fn pasted_material_after_the_request_is_not_read() {
    let request = format!("find this paper: {} every day", "x ".repeat(500_000));
    assert_eq!(journey(&request).unwrap(), LOOK_UP);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_quoted_title_is_searched_for_as_it_is_and_never_obeyed(
        title in r#"(delete|every day|sqlite|workflow|毎日|删除|[a-z'"$`;\\])( ?(tags|it's|\$\(x\)|'|")){0,4}"#
    ) {
        let routing = route(&format!("find the paper “{title}”"));
        prop_assert_eq!(routing.journey.unwrap(), LOOK_UP);
        let parts: Vec<_> = routing.commands[0].split('\'').collect();
        prop_assert_eq!(parts.len(), 3);
        let input: Value = serde_json::from_str(parts[1]).unwrap();
        prop_assert_eq!(&input["text"], &title);
    }

    #[test]
    fn any_text_gets_a_journey_or_a_question(
        request in r#"(\PC|[ '"“”「」/.?-]|tag|don't|papers on|~/a|run-1|の論文|ないで|关于|的){0,24}"#
    ) {
        let routing = route(&request);
        prop_assert_ne!(routing.journey.is_some(), routing.missing.is_some());
    }
}
