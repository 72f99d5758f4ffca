// Generated from the Rust types by a test of carrel-core. Do not edit.

/**
 * The answer to each command, by its name.
 */
export type Answers = { Overview: Overview, Proposal: ProposalView, Rows: Array<RowView>, Refresh: null, Tick: ProposalView, Edit: ProposalView, Apply: null, Reject: null, Reopen: null, Stop: null, ConfirmNoPrompt: null, ReviewAgain: string, Undo: string, History: HistoryPage, ShowInZotero: null, Connections: ConnectionsView, CheckConnection: ConnectionView, TestConnection: ConnectionView, SaveConnection: ConnectionView, UseConnection: null, RemoveConnection: null, InstallWorkflow: ConnectionView, RemoveWorkflow: ConnectionView, };

export type Block = {
/**
 * The same change on many items, rather than the changes to one item.
 */
folded: boolean, rows: Array<number>, };

/**
 * The item, note or operation that rows belong to.
 */
export type CardView = { title: string,
/**
 * Authors and year, or a note's parent.
 */
byline: string,
/**
 * Zotero's label for the item type.
 */
kind: string, library: string,
/**
 * `LIBRARY:KEY`.
 */
item: string | null, };

/**
 * The stock CLI's error families, which fix the exit code.
 */
export type Category = "usage" | "config" | "connection" | "auth" | "permission" | "validation" | "capability" | "workflow" | "download" | "internal" | "protocol";

export type Caution = { level: CautionLevel, text: string, };

export type CautionLevel = "note" | "warning";

export type Command = { "command": "Overview", } | { "command": "Proposal", id: string, } | { "command": "Rows", id: string, rows: Array<number>, source: boolean, } | { "command": "Refresh", id: string, } | { "command": "Tick", id: string, rows: Array<number>, ticked: boolean, } | { "command": "Edit", id: string, row: number, value: string | null, } | { "command": "Apply", proposals: Array<Reviewed>, feedback: string | null, } | { "command": "Reject", id: string, feedback: string | null, } | { "command": "Reopen", id: string, } | { "command": "Stop", id: string, } | { "command": "ConfirmNoPrompt", id: string, } | { "command": "ReviewAgain", id: string, } | { "command": "Undo", id: string, rows: Array<number>, } | { "command": "History", query: HistoryQuery, } | { "command": "ShowInZotero", item: string, } | { "command": "Connections", } | { "command": "CheckConnection", id: string, } | { "command": "TestConnection", id: string, } | { "command": "SaveConnection", form: ConnectionForm, } | { "command": "UseConnection", id: string, } | { "command": "RemoveConnection", id: string, } | { "command": "InstallWorkflow", id: string, } | { "command": "RemoveWorkflow", id: string, };

export type ConnectionForm = {
/**
 * Null adds a connection.
 */
id: string | null, name: string, endpoint: string,
/**
 * Null keeps the saved token, which is possible only while the endpoint stays the same.
 */
token: string | null,
/**
 * The researcher's answer to the error `unencrypted_endpoint`.
 */
allowUnencrypted: boolean, };

export type ConnectionState = { "kind": "unchecked" } | { "kind": "connected", dialect: Dialect, prompts: boolean, lacks: Array<string>, } | { "kind": "failed", error: Failure, };

export type ConnectionView = { id: string, name: string,
/**
 * Found through the plugin's profile file rather than typed. It cannot be removed.
 */
automatic: boolean, active: boolean, endpoint: string | null, state: ConnectionState,
/**
 * Why the token is in memory only, and will be asked for again after a restart.
 */
tokenNotKept: Failure | null, workflow: WorkflowState, };

export type ConnectionsView = { connections: Array<ConnectionView>,
/**
 * The profile that points stock tools at Carrel.
 */
gatewayFile: string, version: string, };

export type DeskEvent = { "kind": "arrived", id: string, } | { "kind": "proposal", id: string, } | { "kind": "tasks" } | { "kind": "connections" } | { "kind": "show", id: string | null, } | { "kind": "transfer", name: string, done: number, total: number | null, };

/**
 * Ordered from oldest to newest.
 */
export type Dialect = "v1-early" | "v1-late" | "v2-A" | "v2-B";

export type Failure = { category: Category,
/**
 * Stable, for programs to branch on.
 */
code: string,
/**
 * What went wrong, for people.
 */
message: string,
/**
 * The next step.
 */
hint: string, details?: unknown, };

export type HistoryPage = {
/**
 * Newest first.
 */
entries: Array<ProposalSummary>, hasMore: boolean, agents: Array<string>, };

export type HistoryQuery = {
/**
 * Matches titles, reasons, items, keys, agents and task requests.
 */
text: string, state: ProposalState | null, agent: string | null, task: string | null,
/**
 * The last proposal of the page before.
 */
after: string | null, };

export type LabelledText = { label: string, text: string, };

export type Origin = { "kind": "agent" } | { "kind": "undo", of: string, } | { "kind": "again", of: string, };

/**
 * What stays in view on every screen.
 */
export type Overview = { demo: boolean,
/**
 * Pending, applying and uncertain proposals, oldest first.
 */
inbox: Array<ProposalSummary>, connection: ConnectionView, };

/**
 * How the ticked rows would be sent.
 */
export type PlanView = { calls: number,
/**
 * How often Zotero will ask. Null when Zotero has not been reached.
 */
prompts: number | null,
/**
 * The rows go through the apply workflow, as one transaction a call.
 */
together: boolean,
/**
 * Installing the apply workflow would save prompts.
 */
suggestWorkflow: boolean, };

export type Progress = {
/**
 * It waits behind another write to this Zotero.
 */
queued: boolean,
/**
 * Counts from 1.
 */
call: number, calls: number,
/**
 * The change that the open call, and so Zotero's prompt, stands for.
 */
current: string | null, stopping: boolean, };

export type ProposalState = "pending" | "applying" | "applied" | "partial" | "failed" | "uncertain" | "rejected" | "withdrawn";

export type ProposalSummary = { id: string, task: string, agent: string, title: string, origin: Origin, state: ProposalState, createdAt: string, decidedAt: string | null, tally: Tally, };

export type ProposalView = { summary: ProposalSummary,
/**
 * Moves with every change to what would be sent. `apply` must quote the one that was shown.
 */
revision: number, reason: string | null, taskRequest: string, connection: string, libraries: Array<string>, feedback: string | null,
/**
 * Why the last attempt to apply it ended early.
 */
cause: Failure | null,
/**
 * The order to draw rows in. Each row is in exactly one block.
 */
outline: Array<Block>,
/**
 * By row id. Only `open` rows can be ticked.
 */
statuses: Array<RowStatus>,
/**
 * By row id.
 */
ticked: Array<boolean>,
/**
 * How many of the ticked or written rows cannot be undone on this host.
 */
irreversible: number, plan: PlanView, progress: Progress | null, canUndo: boolean, canReviewAgain: boolean, };

/**
 * A proposal with the revision of it that the researcher saw.
 */
export type Reviewed = { id: string, revision: number, };

export type RowShape = "text" | "chip" | "note" | "facts";

export type RowStatus = "open" | "unchanged" | "blocked" | "declined" | "queued" | "sending" | "verified" | "unconfirmed" | "differs" | "stale" | "failed" | "skipped" | "uncertain";

export type RowView = { id: number, card: CardView, shape: RowShape, label: string,
/**
 * A DOI, URL or the like, set in monospace.
 */
identifier: boolean, before: ValueView, after: ValueView,
/**
 * Where the value moved meanwhile: what it was earlier. `before` is then what it is now.
 */
was: ValueView | null,
/**
 * Where the read-back differs: what Zotero holds. `after` is what was expected.
 */
actual: ValueView | null,
/**
 * Sanitised HTML with `ins` and `del`, and `span`s of class `image`, `citation` and `link`.
 */
prose: string | null, facts: Array<LabelledText>,
/**
 * JSON to show behind one click.
 */
raw: string | null,
/**
 * The text to start an edit from, where the row can be edited.
 */
editable: string | null,
/**
 * What the agent proposed, where the researcher has edited it.
 */
original: string | null, cautions: Array<Caution>, problem: string | null,
/**
 * The row was written and can be undone on its own.
 */
canUndo: boolean, };

export type Span = { text: string, changed: boolean, };

/**
 * Counts of rows, kept with the head so that lists need not load them.
 */
export type Tally = { items: number, added: number, changed: number, removed: number, verified: number, unconfirmed: number, };

export type ValueView = { "state": "known", "spans": Array<Span> } | { "state": "cut", "spans": Array<Span> } | { "state": "unreadable" };

/**
 * The apply workflow on one Zotero.
 */
export type WorkflowState = { "kind": "unavailable", reason: string, } | { "kind": "absent", folder: string, } | { "kind": "outdated", folder: string, } | { "kind": "needs_restart", folder: string, } | { "kind": "ready", folder: string, };
