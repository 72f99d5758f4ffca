//! The plugin's derived data: topics, the citation graph, indexes and per-paper artifacts.

use super::{Dialect::*, Handle::*, Operation, *};

pub(super) const OPERATIONS: &[Operation] = &[
    read("topics.list", "List the research topics")
        .synthesis("")
        .rows(&["/topics"])
        .gives(&[Topic])
        .cli(&["synthesis topic list"]),
    read("topics.search", "Search the research topics")
        .since(V2B)
        .synthesis("query! ...")
        .gives(&[Topic])
        .example(r#"{"query":"soil"}"#),
    read("topics.find_by_paper_ref", "Find the topics that draw on a paper")
        .synthesis("paper_ref paper_refs:[text]")
        .takes(&[Paper])
        .gives(&[Topic])
        .cli(&["synthesis topic find-by-paper-ref"])
        .example(r#"{"paper_ref":"1:ABCD2345"}"#),
    read("topics.get_context", "Read a topic's context, or save it to a file")
        .synthesis(
            "topicId! view:digest|semantic|audit|full mode:create|update language updateScope \
             updateMode updateReason includeFull:bool includeMarkdown:bool includeArtifact:bool \
             includeManifest:bool outputPath overwrite:bool",
        )
        .takes(&[Topic])
        .gives(&[File])
        .cli(&["synthesis topic get-context"])
        .example(r#"{"topicId":"soil-carbon","view":"digest"}"#),
    read("topics.get_planning_context", "Read what is needed to plan new topics")
        .since(V2B)
        .synthesis("..."),
    read("topics.get_report", "Read a topic's report")
        .synthesis("topicId!")
        .paged(Paging::Text(&["/text", "/markdown"]))
        .takes(&[Topic])
        .cli(&["synthesis topic get-report"])
        .example(r#"{"topicId":"soil-carbon"}"#),
    read("topics.get_review_input", "Gather a topic's material for a literature review")
        .synthesis(
            "topicId! maxGraphNodes:int maxGraphEdges:int includePaperArtifacts:bool \
             maxChars:int",
        )
        .takes(&[Topic])
        .gives(&[File])
        .cli(&["synthesis topic get-review-input"])
        .example(r#"{"topicId":"soil-carbon"}"#),
    read("topics.export_research_bundle", "Export topics and their papers as files")
        .role(Role::Exports)
        .since(V2B)
        .synthesis("topic_ids:[text] ...")
        .takes(&[Topic])
        .gives(&[File])
        .example(r#"{"topic_ids":["soil-carbon"]}"#),
    read("items.export_research_bundle", "Export papers and their analyses as files")
        .role(Role::Exports)
        .since(V2B)
        .synthesis("items:[object] ...")
        .takes(&[Item])
        .gives(&[File])
        .example(r#"{"items":[{"libraryId":1,"key":"ABCD2345"}]}"#),
    read("citation_graph.get_overview", "Read the whole citation graph")
        .synthesis("cursor:any nodeLimit:int edgeLimit:int hoverNodeLimit:int hoverEdgeLimit:int")
        .paged(Paging::Sections(&[
            ("nodes", "nodeCursor"),
            ("edges", "edgeCursor"),
            ("hover_only_nodes", "hoverNodeCursor"),
            ("hover_only_edges", "hoverEdgeCursor"),
        ]))
        .cli(&["synthesis graph overview"]),
    read("citation_graph.get_slice", "Read the citation graph around a paper")
        .synthesis(
            "paperRef startNodeId depth:int maxNodes:int maxEdges:int \
             direction:incoming|outgoing|both includeLowSignal:bool roleFilter:[text]",
        )
        .takes(&[Paper])
        .cli(&["synthesis graph get-slice"])
        .example(r#"{"paperRef":"1:ABCD2345","depth":1}"#),
    read("citation_graph.get_layout", "Read the positions of the citation graph's nodes")
        .synthesis(
            "scope preset algorithm viewKey nodeIds:[text] paper_refs:[text] \
             allowTruncated:bool paperRef startNodeId depth:int maxNodes:int maxEdges:int \
             direction:incoming|outgoing|both includeLowSignal:bool roleFilter:[text]",
        )
        .cli(&["synthesis graph get-layout"])
        .example(r#"{"scope":"full"}"#),
    read("citation_graph.get_metrics", "Read papers' citation metrics")
        .synthesis("paper_refs/paper_ref:[text] sortBy")
        .rows(&["/metrics", "/items"])
        .takes(&[Paper])
        .cli(&["synthesis graph get-metrics"])
        .example(r#"{"paper_refs":["1:ABCD2345"]}"#),
    read("citation_graph.query_cluster", "Read the citation cluster of a set of papers")
        .synthesis(
            "source_paper_refs/paper_refs/paper_ref:[text] max_external_nodes:int max_nodes:int \
             max_edges:int cluster_policy",
        )
        .takes(&[Paper])
        .cli(&["synthesis graph query-cluster"])
        .example(r#"{"source_paper_refs":["1:ABCD2345"]}"#),
    read("citation_graph.rank_external_references", "Rank the cited works that the library lacks")
        .synthesis("sortBy")
        .rows(&["/references", "/items"])
        .cli(&["synthesis graph rank-external-references"])
        .example(r#"{"limit":10}"#),
    read(
        "citation_graph.rank_library_papers",
        "Rank the library's papers by their place in the graph",
    )
    .synthesis("paper_refs:[text] sortBy")
    .rows(&["/papers", "/items"])
    .gives(&[Paper])
    .cli(&["synthesis graph rank-library-papers"])
    .example(r#"{"limit":10}"#),
    held("citation_graph.refresh_metrics", "Recalculate the citation metrics")
        .synthesis("...")
        .cli(&["synthesis graph refresh-metrics"]),
    held("citation_graph.update", "Rebuild the citation graph")
        .since(V1Late)
        .synthesis(
            "scope:library|papers libraryId:int paper_refs:[text] idempotencyKey \
             expectedReferenceBasisHash",
        )
        .takes(&[Paper])
        .gives(&[Handle::Operation])
        .cli(&["synthesis graph update"])
        .example(r#"{"scope":"papers","paper_refs":["1:ABCD2345"]}"#),
    read("library_index.get", "Read the derived index of papers, tags and collections")
        .synthesis(
            "libraryId:int includeTags:bool includeCollections:bool includeItems:bool \
             tagLimit:int collectionLimit:int topicLimit:int registryLimit:int",
        )
        .paged(Paging::Sections(&[
            ("papers", "cursor"),
            ("tags", "tagCursor"),
            ("collections", "collectionCursor"),
            ("topics", "topicCursor"),
            ("registry", "registryCursor"),
        ]))
        .gives(&[Paper])
        .cli(&["synthesis index library get"]),
    read("reference_index.get", "Read the derived index of references")
        .synthesis(
            "libraryId:int sourceRefs:[text] includeReferences:bool referenceSourceRefs:[text] \
             rawReferenceIds:[text] artifactCoverage",
        )
        .rows(&["/entries", "/rows"])
        .gives(&[Paper])
        .cli(&["synthesis index reference get"]),
    held("reference_sidecar.refresh", "Rebuild the index of references")
        .since(V1Late)
        .synthesis("scope:library|papers libraryId:int paper_refs:[text] idempotencyKey")
        .takes(&[Paper])
        .gives(&[Handle::Operation])
        .cli(&["synthesis cache refresh-reference-sidecar"])
        .example(r#"{"scope":"papers","paper_refs":["1:ABCD2345"]}"#),
    read("resolvers.resolve", "Turn tags, collections and refs into a set of papers")
        .synthesis("tag:any collection_key:any paper_refs:[text] combine:union|intersection")
        .rows(&["/candidates", "/papers"])
        .gives(&[Paper])
        .cli(&["synthesis resolver resolve"])
        .example(r#"{"tag":"to-read"}"#),
    read("insights.get_attention_queue", "List what most deserves a look")
        .synthesis("paper_refs:[text] source_refs:[text] limit:int")
        .cli(&["synthesis insight attention-queue"]),
    read("paper_artifacts.get_manifest", "List the analyses that exist for papers")
        .synthesis("paper_refs/paper_ref:[text] artifact_types:[text]")
        .rows(&["/papers"])
        .takes(&[Paper])
        .cli(&["synthesis artifact manifest"])
        .example(r#"{"paper_refs":["1:ABCD2345"]}"#),
    read("paper_artifacts.read", "Read papers' digests, references and citation analyses")
        .synthesis("paper_refs/paper_ref:[text] artifact_types:[text]")
        .takes(&[Paper])
        .gives(&[File])
        .cli(&["synthesis artifact read"])
        .example(r#"{"paper_refs":["1:ABCD2345"]}"#),
    read("paper_artifacts.export_filtered", "Export papers' analyses as files")
        .role(Role::Exports)
        .synthesis("paper_refs/paper_ref:[text] artifact_types:[text] run_root")
        .takes(&[Paper])
        .gives(&[File])
        .cli(&["synthesis artifact export-filtered"])
        .example(r#"{"paper_refs":["1:ABCD2345"]}"#),
    read("paper_artifacts.resolve_topic_digest", "Read the digest that a topic used for a paper")
        .synthesis(
            "paper_ref topicId paperEvidenceId digest_ref:object \
             include_representative_image:bool",
        )
        .paged(Paging::Text(&["/text", "/digest_markdown"]))
        .takes(&[Paper])
        .cli(&["synthesis artifact resolve-topic-digest"])
        .example(r#"{"paper_ref":"1:ABCD2345"}"#),
    read("concepts.query", "Look up concepts by their labels")
        .synthesis("labels/label/concept_candidate_labels:[text] query limit:int")
        .cli(&["synthesis concept query"])
        .example(r#"{"labels":["priming effect"]}"#),
    read("schemas.get", "Read the schemas of the derived data")
        .synthesis("kind")
        .cli(&["synthesis schema get"]),
    read("synthesis.search_evidence", "Search the derived data for evidence")
        .since(V2B)
        .synthesis("query! ...")
        .gives(&[Paper])
        .example(r#"{"query":"soil"}"#),
    read("synthesis.operation.get", "Read the state of a maintenance job")
        .since(V1Late)
        .synthesis("operationId!")
        .takes(&[Handle::Operation])
        .example(r#"{"operationId":"job-1"}"#),
    read("synthesis.cache_status", "Check that the Synthesis cache is available")
        .get("/synthesis/cache/status")
        .since(V1Late)
        .synthesis("operationId")
        .cli(&["synthesis cache status"]),
    read("synthesis.index_status", "Check that the Synthesis index is available")
        .get("/synthesis/index/status")
        .since(V1Late)
        .synthesis("")
        .cli(&["synthesis index status"]),
    held("synthesis.cache_invalidate", "Clear the cache of topics, graph and indexes")
        .post("/synthesis/cache/invalidate")
        .since(V1Late)
        .synthesis("scope:topic|graph|index id")
        .cli(&["synthesis cache invalidate"])
        .example(r#"{"scope":"graph"}"#),
];
