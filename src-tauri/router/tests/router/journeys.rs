//! The journey files agree with the catalog, and their commands can be run.

use carrel_common::catalog;
use carrel_router::{journey, journeys};
use serde_json::Value;

#[test]
fn there_are_seven_in_their_order() {
    let ids: Vec<_> = journeys().iter().map(|journey| journey.id.as_str()).collect();
    let expected = [
        "current-context-and-library-read",
        "notes-attachments-and-readiness",
        "synthesis-research-context",
        "host-owned-workflow",
        "agent-owned-handoff",
        "concrete-writeback",
        "products-and-files",
    ];
    assert_eq!(ids, expected);
    assert_eq!(journey("writeback").unwrap_err().code, "unknown_journey");
}

#[test]
fn every_step_names_operations_of_the_catalog() {
    let steps = journeys().iter().flat_map(|journey| &journey.steps);
    for name in steps.flat_map(|step| &step.operations) {
        assert_eq!(catalog::find(name).unwrap().name, name);
    }
}

#[test]
fn every_operation_that_can_be_sent_is_a_step_of_its_journey() {
    for operation in catalog::all().filter(|operation| operation.effect != catalog::Effect::Refused)
    {
        let Some(id) = operation.journey else { continue };
        let mut names = journey(id).unwrap().steps.iter().flat_map(|step| &step.operations);
        assert!(names.any(|name| name == operation.name), "{id} lacks {}", operation.name);
    }
}

#[test]
fn every_call_and_proposal_is_one_that_the_catalog_accepts() {
    let branches = journeys().iter().flat_map(|journey| &journey.branches);
    for command in branches.flat_map(|branch| &branch.commands) {
        let words: Vec<_> = command.split(' ').collect();
        let json = command.split('\'').nth(1).unwrap_or("{}");
        let input: Value = serde_json::from_str(json).expect(command);
        match words[..] {
            ["carrel", "call", name, ..] => {
                let operation = catalog::find(name).unwrap();
                if !operation.dialects.is_empty() {
                    operation.request(&input).expect(command);
                }
                let is_paged = operation.paging != catalog::Paging::None;
                assert!(is_paged || !words.contains(&"--all"), "{command}");
            }
            ["carrel", "propose", ..] => {
                let operation = catalog::find(input["operation"].as_str().unwrap()).unwrap();
                assert_eq!(operation.effect, catalog::Effect::Mutation, "{command}");
            }
            ["carrel", "wait" | "undo" | "history" | "download" | "workflow", ..] => {}
            _ => panic!("not a command: {command}"),
        }
    }
}

#[test]
fn a_branch_has_a_fallback_if_the_oldest_host_lacks_one_of_its_operations() {
    for branch in journeys().iter().flat_map(|journey| &journey.branches) {
        let oldest = catalog::Reach { has_bridge: false, dialect: Some(catalog::Dialect::V1Early) };
        assert_eq!(branch.fallback.is_some(), branch.lack(oldest).is_some(), "{}", branch.goal);
    }
}

#[test]
fn a_manual_holds_the_whole_journey() {
    for journey in journeys() {
        let manual = journey.manual();
        let steps = journey.steps.iter().map(|step| &step.title);
        let commands =
            journey.branches.iter().flat_map(|it| it.commands.iter().chain(&it.fallback));
        let lists =
            [&journey.near_misses, &journey.evidence, &journey.recovery].into_iter().flatten();
        for text in steps.chain(commands).chain(lists).chain([&journey.title, &journey.approval]) {
            assert!(manual.contains(text), "{text}");
        }
    }
}

#[test]
fn the_window_gets_camel_case_and_no_cues() {
    let sent = serde_json::to_value(&journeys()[0]).unwrap();
    assert!(sent["nearMisses"].is_array());
    assert_eq!(sent["branches"][0].get("cues"), None);
}
