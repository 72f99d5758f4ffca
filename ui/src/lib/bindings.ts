// Generated from the Rust types by a test of carrel-doors. Do not edit.

export type AgentKind = { "kind": "default" } | { "kind": "client", setup: ClientSetup, } | { "kind": "added" };

export type AgentView = {
/**
 * What `--agent` takes.
 */
id: string, name: Text, kind: AgentKind, mayPropose: boolean, revoked: boolean,
/**
 * To the minute.
 */
lastUsedAt: string | null,
/**
 * It holds the token, which the window never sees.
 */
profileFile: string, };

/**
 * The answer to each command, by its name.
 */
export type Answers = { Overview: Overview, Proposal: ProposalView, FindRows: Array<number>, Overlaps: Array<Overlap>, Rows: Array<RowView>, Refresh: null, Tick: ProposalView, Edit: ProposalView, Choose: ProposalView, Tree: TreeView, KeepNote: null, Apply: null, Reject: null, Reopen: null, Stop: null, ConfirmNoPrompt: null, GiveUp: null, ReviewAgain: ProposalId, Undo: ProposalId, History: HistoryPage, AllWritten: Array<ProposalId>, Fate: FateView, Undoing: UndoingView, ChangedInZotero: ChangedInZotero, Papers: Array<FoundPaper>, Timeline: Timeline, ChildrenOf: Array<string>, ShowInZotero: null, Tasks: TaskPage, Task: TaskView<ProposalSummary>, AbandonTask: null, Journeys: Array<Journey>, PlayJourney: null, DiskUse: DiskUse, DeletableTasks: Deletion, TaskDeletion: Deletion, DeleteTasks: null, Products: Products, TaskFiles: Array<TaskFiles>, Download: SavedFile | null, CancelDownload: null, PickBundle: null, CloseBundle: null, OpenedBundles: Array<OpenedBundle>, Bundle: BundleView, Preview: Preview, Disclosure: Disclosure, CompareWithZotero: Comparison, SaveBundle: SavedBundle | null, Keys: Keys, TrustKey: Keys, DistrustKey: Keys, GiveUpKey: Keys, Connections: ConnectionsView, CheckConnection: ConnectionView, TestConnection: ConnectionView, SaveConnection: ConnectionView, PickProfile: PickedProfile | null, SetRouting: null, UseConnection: null, RemoveConnection: null, RemoveWorkflow: ConnectionView, SaveAddon: string | null, Unpair: null, TellSameZotero: null, ConfirmSameLibrary: null, Agents: Array<AgentView>, AddAgent: string, SetAgentRights: null, RevokeAgent: null, RenewAgent: null, RemoveAgent: null, PreviewSetup: Array<SetupChange>, SetClientUp: null, Guide: Guide | null, GuideSteps: Guide, CloseGuide: null, ProposeTrial: ProposalId, OpenDemo: null, };

export type Approval = { id: string, title: Text, state: ProposalState, };

export type Artifact = { name: string, size: number, sha256: string,
/**
 * Whether the host offered a checksum and the bytes matched it.
 */
verified: boolean, };

export type Block = {
/**
 * The same change on many items, rather than the changes to one item.
 */
folded: boolean,
/**
 * Its rows are this group, and have one tick.
 */
group?: number,
/**
 * Its first row has a picture that stands for all of them.
 */
pictured?: boolean, rows: Array<number>, };

export type Branch = { name: string, depth: number,
/**
 * Those that create, rename, move, trash or restore it.
 */
rows: Array<number>, isNew: boolean, oldName: string | null,
/**
 * The path of its old parent, which is empty for the top.
 */
oldPlace: string | null, trashed: boolean | null,
/**
 * How many items are put in it, and taken out.
 */
added: number, removed: number, };

export type BridgeState = { "kind": "absent" } | { "kind": "closed",
/**
 * Zotero Agents answers, so some Zotero is open.
 */
zoteroIsOpen: boolean, } | { "kind": "unpaired", code: string, pairedElsewhere: boolean, } | { "kind": "outdated", error: Failure, } | { "kind": "failed", error: Failure, } | { "kind": "paired", version: string, zoteroVersion: string,
/**
 * Zotero's data folder.
 */
folder: string,
/**
 * This Carrel has a later add-on.
 */
updatable: boolean, };

export type BridgeView = { state: BridgeState,
/**
 * Why the pairing is in memory only, and ends when Carrel quits.
 */
notKept: Failure | null,
/**
 * Null unless Zotero Agents answers too.
 */
sameness: Sameness | null, };

export type BundleArtifact = { path: string, role: string, mediaType: string, sha256: string, };

export type BundleDescription = { schema: string, createdAt: string, producer: BundleProducer, operation: BundleOperation, subjects: Array<BundleSubject>, artifacts: Array<BundleArtifact>, workflow?: BundleWorkflow, writeback: BundleWriteback, };

export type BundleExport = { artifactCount: number,
/**
 * Of the zip.
 */
size: number,
/**
 * The key that signed it. Without one, the zip is unsigned.
 */
publicKey: string | null, };

export type BundleFile = {
/**
 * What [`read_artifact`] takes.
 */
name: string, state: BundleFileState,
/**
 * Absent for a file that is not an artifact, as is the media type.
 */
role: string | null, mediaType: string | null, size: number | null,
/**
 * As recorded.
 */
sha256: string | null, };

export type BundleFileState = "intact" | "altered" | "missing" | "extra";

export type BundleInspection = { verdict: BundleVerdict, description: BundleDescription,
/**
 * The digest of `evidence.json`.
 */
sha256: string,
/**
 * Whether a `SHA256SUMS` covers the description too. Without one, its claims can be edited.
 */
sealed: boolean,
/**
 * The artifacts in their order, then the bundle's own files, then any extra ones.
 */
files: Array<BundleFile>,
/**
 * Every file is intact, and none is missing or extra. Says nothing of who made them.
 */
digestsMatch: boolean,
/**
 * Why the digests do not match.
 */
problems: Array<BundleProblem>, signature: BundleSignature, };

export type BundleOperation = { kind: string, command: Array<string>, };

export type BundleProblem = { code: string,
/**
 * A JSON path such as `$.artifacts[2].sha256`, or the name of a file in the bundle.
 */
path: string, message: Text, expected?: string, actual?: string, };

export type BundleProducer = { surfaceVersion: string, cliVersion: string, };

/**
 * Who signed the list of digests. Whether the files match that list is a separate result.
 */
export type BundleSignature = { "state": "unsigned" } | { "state": "trusted", publicKey: string, } | { "state": "unknownKey", publicKey: string, } | { "state": "bad", reason: Text, };

export type BundleSubject = { kind: string,
/**
 * An object with at least one key.
 */
ref: Record<string, unknown>, };

/**
 * What the digests and the signature come to together.
 */
export type BundleVerdict = "signed" | "signedByStranger" | "unsigned" | "changedAfterSigning" | "changed";

export type BundleView = { inspection: BundleInspection,
/**
 * For a bundle of this Carrel's: whether its list of digests is the one that Carrel wrote.
 */
asWritten: boolean | null,
/**
 * What to call it without going by its content: its task's request, or the name of its file.
 */
name: string,
/**
 * Null for a bundle that was changed, and for one that another program made.
 */
story: Story | null, };

export type BundleWorkflow = { "ownership": "host-owned", workflowRunId: string, skillRunIds?: Array<string>, } | { "ownership": "agent-owned", agentRunId: string,
/**
 * At least one.
 */
agentRequestIds: Array<string>, };

export type BundleWriteback = { state: BundleWritebackState,
/**
 * Objects with at least one key each.
 */
targets?: Array<Record<string, unknown>>, };

export type BundleWritebackState = "not-requested" | "pending-approval" | "applied" | "denied" | "failed";

/**
 * The item, note or operation that rows belong to.
 */
export type CardView = { title: Text,
/**
 * Authors and year, or a note's parent.
 */
byline: Text,
/**
 * Zotero's label for the item type.
 */
kind: Text, library: Text,
/**
 * `LIBRARY:KEY`.
 */
item: string | null, };

/**
 * The stock CLI's error families, which fix the exit code.
 */
export type Category = "usage" | "config" | "connection" | "auth" | "permission" | "validation" | "capability" | "workflow" | "download" | "internal" | "protocol";

export type Caution = { level: CautionLevel,
/**
 * Every warning has one.
 */
flag: Flag | null, text: Text, };

export type CautionLevel = "note" | "warning";

export type ChangedInZotero = {
/**
 * Those whose value is not the last that Carrel wrote there.
 */
rows: Array<number>,
/**
 * How many of its objects were read, and how many it wrote to.
 */
read: number, written: number, };

export type ClientSetup = "absent" | "outdated" | "ready";

export type Command = { "command": "Overview", } | { "command": "Proposal", id: string, known?: string, } | { "command": "FindRows", id: string, text: string, } | { "command": "Overlaps", } | { "command": "Rows", id: string, rows: Array<number>, source: boolean, } | { "command": "Refresh", id: string, } | { "command": "Tick", id: string, rows: Array<number>, ticked: boolean, known?: string, } | { "command": "Edit", id: string, rows: Array<number>, value: string | null, } | { "command": "Choose", id: string, revision: number, row: number, copy: number, field: string | null, } | { "command": "Tree", id: string, } | { "command": "KeepNote", id: string, note: string, } | { "command": "Apply", proposals: Array<Reviewed>, } | { "command": "Reject", id: string, feedback: string | null, } | { "command": "Reopen", id: string, } | { "command": "Stop", id: string, } | { "command": "ConfirmNoPrompt", id: string, } | { "command": "GiveUp", id: string, } | { "command": "ReviewAgain", id: string, } | { "command": "Undo", ids: Array<string>, rows: Array<number>, } | { "command": "History", query: HistoryQuery, } | { "command": "AllWritten", query: HistoryQuery, } | { "command": "Fate", id: string, } | { "command": "Undoing", ids: Array<string>, } | { "command": "ChangedInZotero", id: string, } | { "command": "Papers", text: string, } | { "command": "Timeline", paper: PaperRef, children: Array<string>, limit: number, } | { "command": "ChildrenOf", paper: PaperRef, } | { "command": "ShowInZotero", item: string, } | { "command": "Tasks", text: string, finished: boolean, limit: number, } | { "command": "Task", id: string, } | { "command": "AbandonTask", id: string, } | { "command": "Journeys", } | { "command": "PlayJourney", id: string, } | { "command": "DiskUse", } | { "command": "DeletableTasks", days: number, } | { "command": "TaskDeletion", id: string, } | { "command": "DeleteTasks", ids: Array<string>, } | { "command": "Products", } | { "command": "TaskFiles", } | { "command": "Download", handle: string, task?: string, } | { "command": "CancelDownload", handle: string, } | { "command": "PickBundle", } | { "command": "CloseBundle", id: string, } | { "command": "OpenedBundles", } | { "command": "Bundle", id: string, } | { "command": "Preview", id: string, name: string, } | { "command": "Disclosure", id: string, } | { "command": "CompareWithZotero", id: string, } | { "command": "SaveBundle", id: string, sign: boolean, } | { "command": "Keys", } | { "command": "TrustKey", key: string, name: string, } | { "command": "DistrustKey", key: string, } | { "command": "GiveUpKey", } | { "command": "Connections", } | { "command": "CheckConnection", id: string, } | { "command": "TestConnection", id: string, } | { "command": "SaveConnection", form: ConnectionForm, } | { "command": "PickProfile", } | { "command": "SetRouting", on: boolean, } | { "command": "UseConnection", id: string, } | { "command": "RemoveConnection", id: string, } | { "command": "RemoveWorkflow", id: string, } | { "command": "SaveAddon", } | { "command": "Unpair", } | { "command": "TellSameZotero", same: boolean, } | { "command": "ConfirmSameLibrary", moved: OtherLibrary, } | { "command": "Agents", } | { "command": "AddAgent", name: string, propose: boolean, } | { "command": "SetAgentRights", id: string, propose: boolean, } | { "command": "RevokeAgent", id: string, } | { "command": "RenewAgent", id: string, } | { "command": "RemoveAgent", id: string, } | { "command": "PreviewSetup", id: string, remove: boolean, } | { "command": "SetClientUp", id: string, remove: boolean, } | { "command": "Guide", } | { "command": "GuideSteps", } | { "command": "CloseGuide", } | { "command": "ProposeTrial", } | { "command": "OpenDemo", };

export type ComparedFact = { item: string, title: Text, label: Text, verdict: FactVerdict,
/**
 * Only a fact that has changed has its values.
 */
recorded: ValueView, now: ValueView, };

export type Comparison = { readAt: string, connection: Text, facts: Array<ComparedFact>,
/**
 * The bundle's reads that were not made again, such as a search or a file's text.
 */
notCompared: Array<Text>, };

export type ConnectionForm = {
/**
 * Null adds a connection.
 */
id: string | null, name: string, endpoint: string,
/**
 * Null keeps the saved token, or takes a picked profile's, so long as the endpoint stays the same.
 */
token: string | null,
/**
 * The researcher's answer to the error `unencrypted_endpoint`.
 */
allowUnencrypted: boolean, };

export type ConnectionId = string;

export type ConnectionState = { "kind": "unchecked" } | { "kind": "connected", hasBridge: boolean,
/**
 * Of Zotero Agents, where that is in use.
 */
dialect: Dialect | null,
/**
 * Whether Zotero asks before each of Carrel's writes to the library.
 */
prompts: boolean,
/**
 * Zotero Agents' own prompt is off, so a program that goes round Carrel writes unseen.
 */
unprotected: boolean, lacks: Array<Text>, } | { "kind": "failed", error: Failure, };

export type ConnectionView = { id: ConnectionId, name: Text,
/**
 * The Zotero on this computer, which is found rather than typed. It cannot be removed.
 */
automatic: boolean, active: boolean,
/**
 * Of Zotero Agents.
 */
endpoint: string | null, state: ConnectionState,
/**
 * Why the token is in memory only, and will be asked for again after a restart.
 */
tokenNotKept: Failure | null,
/**
 * Carrel Bridge, once it has been looked for. A typed connection has none.
 */
bridge: BridgeView | null,
/**
 * The folder of an installed apply workflow that nothing needs any more.
 */
oldWorkflow: string | null, };

export type ConnectionsView = { connections: Array<ConnectionView>, routing: Routing,
/**
 * Routing means something only where Zotero Agents is, and never in the demo.
 */
canRoute: boolean,
/**
 * The plugin's profile file, which routing changes.
 */
pluginFile: string, version: string, };

/**
 * The last proposal that offered its unwritten rows again.
 */
export type Continued = { id: ProposalId, state: ProposalState, };

export type CopyView = {
/**
 * `LIBRARY:KEY`.
 */
item: string, kind: Text, added: string | null,
/**
 * Its notes and attachments.
 */
children: number, };

export type DeletedTask = { id: TaskId, request: Text, at: string, };

/**
 * What deleting would take away.
 */
export type Deletion = {
/**
 * The latest to end comes first.
 */
tasks: Array<DeletedTask>,
/**
 * Their entries in History, which can then no longer be undone.
 */
proposals: number,
/**
 * Of their evidence.
 */
bytes: number,
/**
 * Tasks that are old enough, but stay because something of theirs is newer or still open.
 */
spared: number, };

export type DeskEvent = { "kind": "arrived", id: ProposalId, } | { "kind": "proposal", id: ProposalId, } | { "kind": "tasks" } | { "kind": "connections" } | { "kind": "agents" } | { "kind": "show", id: ProposalId | null, } | { "kind": "bundle", id: string, } | { "kind": "play", journey: string, } | { "kind": "transfer", name: string, done: number, total: number | null, };

/**
 * Ordered from oldest to newest.
 */
export type Dialect = "v1-early" | "v1-late" | "v2-A" | "v2-B";

export type DisclosedItem = { title: string, parts: Array<Text>, };

export type Disclosure = {
/**
 * Those with the most content first.
 */
items: Array<DisclosedItem>,
/**
 * Other answers of Zotero's that it holds, such as a topic's report.
 */
others: Array<Text>, };

/**
 * In bytes.
 */
export type DiskUse = { evidence: number, ledger: number,
/**
 * Uploads and agents' results, which are kept for a week.
 */
copies: number, };

export type DoneBefore = { proposal: string, task: string, };

export type Fact = { at: string, operation: string,
/**
 * What was looked at, in words.
 */
about: Text,
/**
 * `LIBRARY:KEY`, where the call was about one item.
 */
item: string | null,
/**
 * The error's code, where the call failed.
 */
error: string | null, };

export type FactVerdict = "holds" | "changed" | "absent" | "unknown";

export type Failure = { category: Category,
/**
 * Stable, for programs to branch on.
 */
code: string,
/**
 * What went wrong, for people.
 */
message: Text,
/**
 * The next step.
 */
hint: Text, details?: unknown, };

/**
 * Of a proposal together with those that Review again made of it, which are the same job.
 */
export type FateView = { continued: Continued | null, undone: Undone, undoneBy: ProposalId | null,
/**
 * A later proposal that wrote over one of its values.
 */
changedBy: ProposalId | null, };

export type FieldFate = { fate: FieldOutcome, before: PlacedValue | null, after: PlacedValue | null, };

export type FieldOutcome = "dropped" | "moved" | "set";

export type FileEntry = {
/**
 * What `Download` takes.
 */
handle: string, name: string,
/**
 * An asset's label, or the title of an attachment's item.
 */
about: string, size: number | null, available: boolean,
/**
 * `LIBRARY:KEY` of an attachment.
 */
item: string | null, };

/**
 * A reason for a second look. Agents get its code.
 */
export type Flag = "changed_meanwhile" | "overwrites_unseen" | "maybe_unsaved" | "side_effect" | "takes_children" | "added_since" | "likely_duplicate" | "different_works" | "sent_before" | "failed_before" | "unforeseeable" | "hidden_content" | "garbled" | "loses_content" | "rewrite" | "unlike_siblings" | "loses_capitals" | "loses_markup" | "loses_accents" | "emptied" | "shortened" | "others_value" | "changes_creator" | "malformed" | "changes_fact" | "near_miss" | "unpaired" | "warning";

export type FoundPaper = { paper: PaperRef, title: Text, byline: Text, };

/**
 * What the keeper gets beside its fields.
 */
export type Gains = { notes: Array<Text>, attachments: Array<Text>,
/**
 * Attachments that it has already, of which the copy's goes to the trash.
 */
twins: Array<Text>,
/**
 * Those that move over from such an attachment.
 */
annotations: number, tags: Array<string>, collections: Array<string>, related: Array<string>,
/**
 * The Date Added of an older copy.
 */
added: string | null, };

/**
 * What stands for all the rows of a group.
 */
export type GroupPicture = {
/**
 * Those of all its rows, each once.
 */
warnings: Array<Text>, } & ({ "kind": "merge" } & MergeView | { "kind": "retagging" } & RetaggingView | { "kind": "retyping" } & RetypingView);

/**
 * Whether Zotero has been found is in the overview.
 */
export type Guide = { hasAgent: boolean, hasApplied: boolean, };

export type HistoryEntry = {
/**
 * When it was written. If it was not: when it was decided, or else proposed.
 */
at: string,
/**
 * The first of the rows that matched the search.
 */
rows: Array<number>, fate: FateView,
/**
 * It has ended, and something that it wrote has not been undone.
 */
stands: boolean, id: ProposalId, task: TaskId, agent: Text,
/**
 * An agent hears of the decision, and can be told why.
 */
hasAgent: boolean, title: Text, origin: Origin, state: ProposalState, createdAt: string, decidedAt: string | null,
/**
 * When the last of its rows was written.
 */
appliedAt: string | null, tally: Tally, undone: Undone, };

export type HistoryPage = {
/**
 * The last to be proposed comes first. Then come those of later pages that waited so long that
 * they were written in this page's time.
 */
entries: Array<HistoryEntry>,
/**
 * The `after` of the next page, if there is one.
 */
next: ProposalId | null, agents: Array<string>, };

export type HistoryQuery = {
/**
 * All of its words must be in one item with its rows, or in the proposal's own title, reason,
 * agent and task.
 */
text: string, state: ProposalState | null, agent: string | null, task: string | null,
/**
 * Only proposals whose last row was written at this time or later.
 */
since?: string | null,
/**
 * The last proposal of the page before.
 */
after: string | null, };

export type InlineMark = "same" | "removed" | "added" | "recased" | "gap";

export type InlinePiece = { mark: InlineMark, text: string, };

export type Journey = { id: string, title: string, summary: string, steps: Array<JourneyStep>, branches: Array<JourneyBranch>,
/**
 * Mistakes that look like the right move.
 */
nearMisses: Array<string>,
/**
 * What a finished task can show.
 */
evidence: Array<string>,
/**
 * What waits for the researcher, and what does not.
 */
approval: string, recovery: Array<string>, };

export type JourneyBranch = {
/**
 * What the researcher wants, completing "The request is to …".
 */
goal: string,
/**
 * In order. Words in capitals stand for values.
 */
commands: Array<string>,
/**
 * What to do on a host that lacks one of those operations.
 */
fallback: string | null, };

export type JourneyStep = { title: string,
/**
 * Any one of these catalog operations counts as doing the step. Empty for work off the Bridge.
 */
operations: Array<string>,
/**
 * Whether a task can be complete without it.
 */
optional: boolean, };

/**
 * Public keys only. Part of the ledger's format.
 */
export type Keys = {
/**
 * Null until the first signed export.
 */
own: string | null,
/**
 * The researcher's own keys, past and present, are among them.
 */
trusted: Array<TrustedKey>, };

export type Kind = {
/**
 * Stays while rows come and go.
 */
key: string,
/**
 * Such as "386 change only case".
 */
title: Text,
/**
 * The field that its rows change.
 */
field: Text | null, removes: boolean,
/**
 * All its rows make the same change, so one edit serves them all.
 */
alike: boolean,
/**
 * One row stands for each group.
 */
rows: Array<number>, };

export type LabelledText = { label: Text, text: Text, };

export type LikeView = {
/**
 * `LIBRARY:KEY`. Null for another new item of the proposal.
 */
item: string | null, };

export type MergeView = { copies: Array<CopyView>, keeper: number,
/**
 * In the order of Zotero's item pane. Those that no copy has are left out.
 */
fields: Array<MergedField>, gains: Gains, canChooseKeeper: boolean, canChooseValues: boolean, };

export type MergedField = {
/**
 * What `Choose` calls it. Null where the keeper's type has no such field.
 */
name: string | null, label: Text, identifier: boolean,
/**
 * One for each copy.
 */
values: Array<string>,
/**
 * What the keeper is left with.
 */
result: string,
/**
 * The copy that has the result. Null for lines that were united, or a value that was typed.
 */
source: number | null, differs: boolean, };

/**
 * One person before and after. A side is null for one who is added or removed.
 */
export type NamePair = { before: NameView | null, after: NameView | null,
/**
 * It has changed places with others, rather than only made room.
 */
moved: boolean, same: boolean, };

export type NameView = {
/**
 * Counts from 1.
 */
place: number, role: Text,
/**
 * "Family, Given".
 */
name: Array<Span>, oneField: boolean, };

export type NewItemView = { fields: Array<RecordField>, tags: Array<string>, collections: Array<string>, like: LikeView | null, };

export type OpenedBundle = { id: string, name: string, };

export type Origin = { "kind": "agent" } | { "kind": "undo", of: Array<ProposalId>, } | { "kind": "again", of: ProposalId, };

/**
 * The details of `other_library` where the library may only have moved, as the researcher can say.
 */
export type OtherLibrary = { was: { key: string, place: string }, now: { key: string, place: string }, };

export type Outline = {
/**
 * The same for as long as the rest is, and the statuses of a pending proposal are.
 */
stamp: string,
/**
 * The cards, removals first. Each row is in exactly one.
 */
blocks: Array<Block>,
/**
 * Empty for a proposal that is small enough to read as cards.
 */
kinds: Array<Kind>,
/**
 * The rows that have a warning, those with the rarest first.
 */
flagged: Array<number>,
/**
 * It changes collections themselves, which `Tree` shows.
 */
hasTree: boolean, };

export type Overlap = { id: ProposalId, rows: Array<number>,
/**
 * The first few of the others.
 */
with: Array<ProposalId>,
/**
 * They disagree on what these values should be. Rows that they agree on are then left out.
 */
differs: boolean, };

/**
 * What stays in view on every screen.
 */
export type Overview = { demo: boolean,
/**
 * Pending, applying and uncertain proposals, oldest first.
 */
inbox: Array<ProposalSummary>, connection: ConnectionView, routing: Routing, };

/**
 * An item, in the library that a proposal belongs to.
 */
export type PaperRef = {
/**
 * `LIBRARY:KEY`.
 */
item: string, proposal: string, };

/**
 * A profile file, short of its token.
 */
export type PickedProfile = { name: string, endpoint: string, hasToken: boolean, };

export type PlacedValue = { label: Text, text: string, };

/**
 * How the ticked rows would be sent.
 */
export type PlanView = { calls: number,
/**
 * How often Zotero will ask. Null when Zotero has not been reached.
 */
prompts: number | null,
/**
 * The rows go through Carrel Bridge, as one transaction a call.
 */
together: boolean, withBridge: boolean, };

export type Preview = { "kind": "text", text: string, cut: boolean, } | { "kind": "prose", html: string, cut: boolean, } | { "kind": "image", base64: string, } | { "kind": "none" };

export type Product = { id: string, title: string, workflow: string, createdAt: string | null, files: Array<FileEntry>, };

export type Products = { "kind": "needs_plugin" } | { "kind": "unsupported" } | { "kind": "listed", "all": Array<Product> };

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
current: Text | null, stopping: boolean,
/**
 * The open call goes through Carrel Bridge, for which Zotero shows no prompt.
 */
unprompted: boolean, };

export type ProposalId = string;

export type ProposalState = "pending" | "applying" | "applied" | "partial" | "failed" | "uncertain" | "rejected" | "withdrawn";

export type ProposalSummary = { id: ProposalId, task: TaskId, agent: Text,
/**
 * An agent hears of the decision, and can be told why.
 */
hasAgent: boolean, title: Text, origin: Origin, state: ProposalState, createdAt: string, decidedAt: string | null,
/**
 * When the last of its rows was written.
 */
appliedAt: string | null, tally: Tally, undone: Undone, };

export type ProposalView = { summary: ProposalSummary,
/**
 * Moves with every change to what would be sent. `apply` must quote the one that was shown.
 */
revision: number, reason: string | null, taskRequest: Text,
/**
 * False for work outside any task, which cannot be undone as a whole.
 */
inTask: boolean,
/**
 * Its name, unless it is the only one.
 */
connection: Text | null, libraries: Array<Text>,
/**
 * While it is pending, what the researcher has typed so far.
 */
feedback: string | null,
/**
 * Why the last attempt to apply it ended early.
 */
cause: Failure | null,
/**
 * Null where the window has it already.
 */
outline: Outline | null,
/**
 * By row id. Only `open` rows can be ticked. Empty where the window has them already.
 */
statuses: Array<RowStatus>,
/**
 * By row id.
 */
ticked: Array<boolean>,
/**
 * How many of the ticked or written rows cannot be undone on this host.
 */
irreversible: number,
/**
 * How many of them move something to the trash.
 */
trashed: number, plan: PlanView, progress: Progress | null,
/**
 * The written rows that were taken back since.
 */
undoneRows: Array<number>, canUndo: boolean, canUndoTask: boolean, canReviewAgain: boolean, };

/**
 * A value in the library, with how much of it the host shows. An absent value is `Known("")`.
 */
export type Reading = { "state": "known", "value": string } | { "state": "cut", "value": string } | { "state": "unreadable" };

export type RecordField = { label: Text, identifier: boolean, value: string,
/**
 * What its like has. Empty where there is none.
 */
other: string, };

export type ReportFile = { name: string, size: number, sha256: string, };

export type ReportItem = {
/**
 * `LIBRARY:KEY`, for the window to show it in Zotero by.
 */
item: string | null, title: string, byline: Text,
/**
 * On the first item of changes that go together, such as a merge: what they are.
 */
heading: Text,
/**
 * Its rows are among such changes.
 */
grouped: boolean, rows: Array<ReportRow>, };

/**
 * The words carry the meaning. The tone only repeats it.
 */
export type ReportOutcome = { words: Text, tone: ReportTone, };

export type ReportProposal = {
/**
 * Empty for a run.
 */
id: string, title: Text, reason: string, outcome: ReportOutcome, decidedAt: string | null,
/**
 * What the researcher told the agent.
 */
feedback: string,
/**
 * What Carrel has to add.
 */
remark: Text, items: Array<ReportItem>, };

export type ReportRead = { operation: string, what: Text, failed: boolean, at: string, };

export type ReportRow = { label: Text, before: ReportValue, after: ReportValue,
/**
 * What the agent proposed, where `after` is the researcher's edit of it.
 */
proposed: ReportValue | null,
/**
 * Whether the library was left as it was.
 */
unwritten: boolean, status: ReportOutcome, };

export type ReportSpan = { text: string, changed: boolean, };

export type ReportTone = "good" | "warn" | "bad" | "neutral";

export type ReportValue = { "state": "known", "spans": Array<ReportSpan> } | { "state": "cut", "spans": Array<ReportSpan> } | { "state": "unreadable" };

export type RetaggingView = { removed: Array<TagView>, added: Array<TagView>,
/**
 * How many it touches.
 */
items: number, };

export type RetypingView = { from: Text, to: Text,
/**
 * What is dropped comes first.
 */
fields: Array<FieldFate>,
/**
 * Empty where they stay as they are.
 */
names: Array<NamePair>, };

/**
 * A proposal with the revision of it that the researcher saw.
 */
export type Reviewed = { id: ProposalId, revision: number,
/**
 * It was shown with what only Carrel Bridge gives: one transaction and an exact undo.
 */
withBridge: boolean,
/**
 * Tells its agent why rows were declined or edited.
 */
feedback?: string, };

/**
 * Whether all agents are routed through Carrel.
 */
export type Routing = { "kind": "off" } | { "kind": "on" } | { "kind": "lapsed", error: Failure, };

export type RowPicture = { "kind": "new_item" } & NewItemView | { "kind": "creators", names: Array<NamePair>, };

export type RowShape = "text" | "chip" | "note" | "facts" | "trash";

export type RowStatus = "open" | "unchanged" | "blocked" | "declined" | "queued" | "sending" | "verified" | "unconfirmed" | "differs" | "stale" | "failed" | "skipped" | "uncertain";

export type RowView = { id: number, card: CardView, shape: RowShape, label: Text,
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
prose: string | null,
/**
 * The change in one line, for a proposal that has a summary.
 */
inline: Array<InlinePiece>,
/**
 * The new value, or else the old one, is the card's title.
 */
isTitle: boolean,
/**
 * The title of its group.
 */
group: Text | null,
/**
 * On the first row of a group that has one.
 */
groupPicture: GroupPicture | null,
/**
 * Takes the place of the values and facts.
 */
picture: RowPicture | null,
/**
 * Names the unticked change that it cannot do without.
 */
waitsFor: Text | null, facts: Array<LabelledText>,
/**
 * JSON to show behind one click.
 */
raw: string | null,
/**
 * The text to start an edit from, where the row can be edited.
 */
editable: string | null,
/**
 * Its value can have line breaks.
 */
multiline: boolean,
/**
 * What the agent proposed, where the researcher has edited it.
 */
original: string | null, cautions: Array<Caution>, problem: Text | null,
/**
 * The row was written and can be undone on its own.
 */
canUndo: boolean, };

export type RunChange = {
/**
 * `LIBRARY:KEY` of the selected item.
 */
item: string, itemTitle: string,
/**
 * `field`, `tag`, `note` and so on.
 */
kind: string,
/**
 * The field or tag, or the key of a note or attachment.
 */
name: string, label: Text, before: Reading, after: Reading, };

export type RunProgress = "running" | "settling" | "compared" | "unread";

/**
 * Work that Zotero did by itself, with what Carrel saw of its selected items before and after.
 */
export type RunReport = {
/**
 * The proposal that started it.
 */
proposal: string, title: Text,
/**
 * `workflow.submit` or `agent_run.apply`.
 */
operation: string, handles: Array<TypedHandle>,
/**
 * The host's own word, from the run or the receipt.
 */
state: string, progress: RunProgress,
/**
 * How many items are compared.
 */
items: number,
/**
 * What changed during the run, whoever changed it.
 */
changes: Array<RunChange>,
/**
 * The receipt's line for each of an agent's results.
 */
results: Array<string>, remarks: Array<Text>, };

export type RunView = {
/**
 * Without its changes, which are in `items`.
 */
run: RunReport, items: Array<ReportItem>, };

/**
 * Whether Carrel Bridge and Zotero Agents are in one Zotero. Only then are both used.
 */
export type Sameness = "same" | "different" | "in_doubt" | "told_same" | "told_different";

export type SavedBundle = { path: string, zip: BundleExport, };

export type SavedFile = { path: string,
/**
 * Whether the host offered a checksum, which the bytes then matched.
 */
verified: boolean, };

export type SetupChange = { path: string, part: "skill" | "entry",
/**
 * Carrel's own part of the file. Null where that is taken out.
 */
adds: string | null, };

export type Span = { text: string, changed: boolean, };

/**
 * Every string is shown as text, whatever it holds. An empty one is left out.
 */
export type Story = { request: string, summary: Text,
/**
 * How the task ended.
 */
status: ReportOutcome,
/**
 * What became of the library, in a sentence or two. These are Carrel's words, not the agent's.
 */
effect: Text, agent: Text, journey: Text, startedAt: string | null, finishedAt: string | null, reads: Array<ReportRead>,
/**
 * The window leaves the rest to `report.html`.
 */
hasMoreReads: boolean,
/**
 * What the task downloaded or uploaded. The bundle's own artifacts are listed without this.
 */
files: Array<ReportFile>, proposals: Array<ReportProposal>, };

export type TagView = { name: string,
/**
 * How many lose or get it.
 */
items: number,
/**
 * The colour that it loses or gets.
 */
color: string | null, };

/**
 * Counts of rows, kept with the head so that lists need not load them.
 */
export type Tally = { items: number, added: number, changed: number, removed: number, verified: number, unconfirmed: number, declined: number, };

export type TaskFiles = { task: TaskId, request: Text, files: Array<FileEntry>, };

export type TaskId = string;

export type TaskPage = {
/**
 * Open ones first, then the latest to end.
 */
entries: Array<TaskSummary>, hasMore: boolean, };

/**
 * A task with what Carrel observed of it, each kind apart.
 */
export type TaskReport = { id: string, request: string, agent: string, journey: string | null, status: TaskStatus, summary: string | null, startedAt: string, finishedAt: string | null,
/**
 * The latest of the `fact_count` calls that reached the host.
 */
facts: Array<Fact>, factCount: number, handles: Array<TypedHandle>, artifacts: Array<Artifact>, approvals: Array<Approval>, runs: Array<RunReport>,
/**
 * What it asked for that another task had asked for first. That work is the other task's.
 */
doneBefore: Array<DoneBefore>,
/**
 * What stands between the task and `completed`.
 */
missing: Array<Text>, evidenceFile: string | null, };

export type TaskStatus = "open" | "completed" | "canceled" | "failed";

export type TaskSummary = { id: TaskId, request: Text, agent: Text, status: TaskStatus, undone: Undone,
/**
 * It gathers an agent's calls outside any task, and never ends.
 */
implicit: boolean,
/**
 * When it ended, or else when it started.
 */
at: string, };

export type TaskView<Summary> = {
/**
 * Without its runs, which are in `runs`.
 */
report: TaskReport, request: Text, agent: Text, summary: Text, implicit: boolean,
/**
 * For each step of its journey, whether it has been done.
 */
steps: Array<boolean>, proposals: Array<Summary>,
/**
 * Other tasks' proposals that asked for the same first.
 */
earlier: Array<Summary>, runs: Array<RunView>, canUndo: boolean, };

/**
 * A message, made by [`text!`](crate::text!), or else someone's own words, which no language changes.
 *
 * It reads and serialises as English, which is what agents and evidence get. The window and the
 * ledger ask for their own forms with [`rendered`] and [`stored`].
 */
export type Text = string;

export type Timeline = {
/**
 * As Carrel last saw or wrote it. Null if it never wrote to the item itself.
 */
title: Text | null, byline: Text | null,
/**
 * Newest first.
 */
entries: Array<TimelineEntry>, hasMore: boolean, };

export type TimelineChange = { row: number,
/**
 * The title of the note, attachment or merged copy, where it is not the paper itself.
 */
on: Text | null,
/**
 * `on` is another copy of the paper.
 */
duplicate: boolean, label: Text, inline: Array<InlinePiece>,
/**
 * Only how much of the old value is known. `inline` has its text.
 */
before: ValueView, identifier: boolean,
/**
 * The researcher changed what the agent proposed.
 */
edited: boolean, };

/**
 * What one proposal wrote to the paper.
 */
export type TimelineEntry = { id: ProposalId, agent: Text, title: Text, origin: Origin, writtenAt: string, changes: Array<TimelineChange>, };

export type TreeView = {
/**
 * From top to bottom.
 */
branches: Array<Branch>, omitted: number, };

export type TrustedKey = { key: string, name: string, };

export type TypedHandle = {
/**
 * Its JSON key, such as `workflowRunId`.
 */
kind: string, value: string, };

/**
 * Of several proposals as one job, such as those of a task or a bundle.
 */
export type UndoingView = { undone: Undone,
/**
 * When the latest undo was applied.
 */
at: string | null,
/**
 * By proposal.
 */
each: { [key in string]: Undone }, };

export type Undone = "no" | "partly" | "wholly";

export type ValueView = { "state": "known", "spans": Array<Span> } | { "state": "cut", "spans": Array<Span> } | { "state": "unreadable" };
