<!-- Who wants what, why, where, and whether it can be taken back. -->
<script lang="ts">
  import { listing } from "../history/listing.svelte";
  import type { ProposalView } from "../lib/bindings";
  import { now } from "../lib/clock";
  import { list, t } from "../lib/language";
  import { keyboardScroll } from "../lib/scroll";
  import { age, dateAndTime } from "../lib/time";
  import Badge from "../primitives/Badge.svelte";
  import Icon from "../primitives/Icon.svelte";
  import Notice from "../primitives/Notice.svelte";
  import LeftInPlace from "./LeftInPlace.svelte";
  import Reversibility from "./Reversibility.svelte";
  import { leftInPlace } from "./status";
  import TallyMarks from "./TallyMarks.svelte";

  let { view }: { view: ProposalView } = $props();
  const summary = $derived(view.summary);
  const at = $derived(summary.appliedAt ?? summary.createdAt);
  const left = $derived(leftInPlace(view));
  const offersUndo = $derived(summary.state === "pending" && summary.origin.kind === "undo");
  /** Only ticked rows are judged. Beside changes left in place, it would read as a denial of them. */
  const reversible = $derived(
    !left &&
      !offersUndo &&
      (summary.state === "pending" ? view.ticked.includes(true) : view.canUndo),
  );
</script>

<header data-testid="proposal-header" data-id={summary.id}>
  <h2 dir="auto" data-testid="proposal-title">{summary.title}</h2>
  <div class="facts muted">
    <span title={t("review-agent")}>
      <Icon name={summary.hasAgent ? "agent" : "person"} size={14} />
      <strong class="truncate" dir="auto">{summary.agent}</strong>
      <time datetime={at} title={dateAndTime(at)}>
        {age(at, now())}
      </time>
    </span>
    {#if view.libraries.length}
      <span title={t("review-library")}>
        <Icon name="library" size={14} /><bdi class="truncate">{list(view.libraries)}</bdi>
      </span>
    {/if}
    {#if view.connection}
      <span title={t("review-connection")} data-testid="proposal-connection">
        <Icon name="plug" size={14} /><bdi class="truncate">{view.connection}</bdi>
      </span>
    {/if}
    {#if view.inTask}
      <button
        title={t("review-task-history")}
        data-testid="task-link"
        onclick={() => listing.showTask(summary.task, view.taskRequest)}
      >
        <Icon name="task" size={14} /><span class="spoken">{t("review-task")}</span>
        <bdi class="truncate">{view.taskRequest}</bdi>
      </button>
    {/if}
  </div>
  {#if view.reason}<blockquote dir="auto" {@attach keyboardScroll}>{view.reason}</blockquote>{/if}
  {#if view.feedback && summary.state !== "pending"}<Notice
      tone="neutral"
      message={t("review-feedback")}
      hint={view.feedback}
    />{/if}
  {#if offersUndo && view.statuses.includes("open")}
    <Notice
      tone="accent"
      message={t("review-not-undone-yet")}
      hint={t("review-not-undone-yet-hint")}
      testid="not-undone-yet"
    />
  {/if}
  <div class="cluster">
    {#if summary.origin.kind !== "agent"}
      <Badge tone="accent">{t(`review-origin-${summary.origin.kind}`)}</Badge>
    {/if}
    <LeftInPlace count={left} />
    {#if view.irreversible || reversible}
      <Reversibility irreversible={view.irreversible} />
    {/if}
    <span class="cluster size muted">
      <!-- An operation has a card too, but names no item of any library. -->
      {#if view.libraries.length}{t("review-items", { n: summary.tally.items })}{/if}
      <TallyMarks tally={summary.tally} spelled />
    </span>
  </div>
</header>

<style>
  header {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 12px;
    padding-top: 20px;
  }
  h2 {
    font-size: var(--text-title);
    letter-spacing: -0.01em;
    line-height: 26px;
    overflow-wrap: anywhere;
  }
  .facts {
    display: flex;
    flex-wrap: wrap;
    gap: 2px 16px;
    margin-top: -6px;
  }
  .facts > * {
    display: flex;
    align-items: center;
    gap: 6px;
    max-width: 100%;
  }
  strong {
    color: var(--text);
    font-weight: 500;
  }
  time {
    flex: none;
  }
  button:hover {
    color: var(--accent-text);
    cursor: pointer;
  }
  /* A long reason scrolls, so that it cannot push the changes out of sight. */
  blockquote {
    max-height: 9em;
    padding-inline-start: 12px;
    border-inline-start: 3px solid var(--border-strong);
    overflow-y: auto;
    font-size: var(--text-prose);
    line-height: 1.5;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
  .size {
    margin-inline-start: auto;
    font-size: var(--text-sm);
  }
</style>
