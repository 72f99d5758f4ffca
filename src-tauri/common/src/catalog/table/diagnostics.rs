//! The state of the Bridge itself, and what only the plugin's debug builds offer.

use super::{Dialect::*, Handle::*, Operation, *};

pub(super) const BRIDGE: &[Operation] = &[
    read("bridge.health", "Check that the Bridge answers, and in which protocol")
        .role(Role::DescribesBridge)
        .get("/health")
        .cli(&["bridge status"])
        .by_either(),
    read("bridge.manifest", "List the host's capabilities")
        .role(Role::DescribesBridge)
        .get("/manifest")
        .rows(&["/capabilities"])
        .cli(&["bridge manifest"])
        .by_either(),
    read("bridge.profile", "Read the host's connection settings")
        .role(Role::DescribesBridge)
        .get("/diagnostics/profile")
        .since(V1Late)
        .cli(&["bridge profile inspect"])
        .by_either()
        .instead("bridge.health"),
    read("bridge.diagnose", "Check the host's connection and backends")
        .role(Role::DescribesBridge)
        .get("/diagnostics/profile/diagnose")
        .since(V1Late)
        .cli(&["bridge profile diagnose"])
        .by_either(),
    read("backend.list", "List the host's agent backends")
        .get("/diagnostics/backends")
        .since(V1Late)
        .gives(&[Backend])
        .cli(&["bridge backend list"]),
    read("backend.get", "Read the state of an agent backend")
        .get("/diagnostics/backends/{backendId}")
        .since(V1Late)
        .takes(&[Backend])
        .cli(&["bridge backend status"])
        .example(r#"{"backendId":"acp-local"}"#)
        .input("backendId!"),
    read("diagnostic.get_status", "Read the state of the host's servers")
        .role(Role::DescribesBridge)
        .by_either()
        .instead("bridge.health"),
    read("operation.get", "Read the receipt of an earlier request")
        .get("/operations/{operationId}")
        .since(V1Late)
        .takes(&[Handle::Operation])
        .cli(&["operation get"])
        .example(r#"{"operationId":"op-1"}"#)
        .input("operationId!"),
];

pub(super) const DEBUG: &[Operation] = &[
    read("debug.status", "Read the plugin's debug summary")
        .role(Role::Debug)
        .cli(&["debug status"])
        .input("..."),
    read("debug.persistence.snapshot", "Inspect the plugin's stored state")
        .role(Role::Debug)
        .cli(&["debug persistence"])
        .input("..."),
    read("debug.tasks.snapshot", "Inspect the plugin's jobs")
        .role(Role::Debug)
        .cli(&["debug tasks"])
        .input("..."),
    read("debug.skillrunner.connections.snapshot", "Inspect the connections to SkillRunner")
        .role(Role::Debug)
        .input("..."),
    read("debug.synthesis.snapshot", "Inspect the state of Synthesis")
        .role(Role::Debug)
        .cli(&["debug synthesis snapshot"])
        .input("..."),
    read("debug.synthesis.cache.list", "Inspect the Synthesis cache")
        .role(Role::Debug)
        .cli(&["debug synthesis cache"])
        .input("..."),
    read("debug.synthesis.diff", "Compare the Synthesis cache with the library")
        .role(Role::Debug)
        .cli(&["debug synthesis diff"])
        .input("..."),
    read("debug.synthesis.operations.list", "List Synthesis maintenance jobs")
        .role(Role::Debug)
        .cli(&["debug synthesis operations"])
        .input("..."),
    read("debug.synthesis.profiler.list", "List Synthesis timings")
        .role(Role::Debug)
        .cli(&["debug synthesis profiler"])
        .input("..."),
    read("debug.synthesis.paper.inspect", "Inspect a paper's derived data")
        .role(Role::Debug)
        .takes(&[Paper])
        .cli(&["debug synthesis inspect-paper"])
        .example(r#"{"paperRef":"1:ABCD2345"}"#)
        .input("..."),
    read("debug.synthesis.topic.inspect", "Inspect a topic's derived data")
        .role(Role::Debug)
        .takes(&[Topic])
        .cli(&["debug synthesis inspect-topic"])
        .example(r#"{"topicId":"soil-carbon"}"#)
        .input("..."),
    held("debug.synthesis.cleanInstallReset", "Erase all topics, graphs and indexes")
        .role(Role::Debug)
        .cli(&["debug synthesis clean-install-reset"])
        .example(r#"{"dryRun":true}"#)
        .input("..."),
    held("debug.acpSkillRun.reapplyResult", "Write a workflow's result to the library again")
        .role(Role::Debug)
        .cli(&["debug acp-skill-run reapply-result"])
        .example(r#"{"requestId":"request-1"}"#)
        .input("..."),
    held("debug.zotero.eval", "Run a script with full access to Zotero")
        .role(Role::Debug)
        .example(r#"{"code":"return Zotero.version"}"#)
        .input("..."),
];
