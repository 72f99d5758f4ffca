<!-- Who changed what in one paper, and when it was written. -->
<script lang="ts">
  import { onMount } from "svelte";
  import type { FoundPaper, TimelineChange, TimelineEntry } from "../lib/bindings";
  import { ask } from "../lib/desk";
  import { Fetched } from "../lib/fetched.svelte";
  import { follow } from "../lib/follow";
  import { t } from "../lib/language";
  import { keyboardScroll } from "../lib/scroll";
  import { dateAndTime } from "../lib/time";
  import Button from "../primitives/Button.svelte";
  import Dialog from "../primitives/Dialog.svelte";
  import Icon from "../primitives/Icon.svelte";
  import LoadFailure from "../primitives/LoadFailure.svelte";
  import { listing } from "./listing.svelte";
  import { timelineOf } from "./paper.svelte";
  import PastChange from "./PastChange.svelte";

  const ROWS_AT_ONCE = 20;

  let { found }: { found: FoundPaper } = $props();
  let [limit, children] = [ROWS_AT_ONCE, [] as string[]];

  const timeline = new Fetched(() => ask("Timeline", { paper: found.paper, children, limit }));
  const title = $derived(timeline.value?.title ?? found.title);
  const close = () => (timelineOf.paper = undefined);
  follow(timeline.reload, "proposal");

  // The ledger answers at once. Zotero, if it is there, adds the notes that Carrel did not make.
  onMount(async () => {
    children = await ask("ChildrenOf", { paper: found.paper }).catch(() => []);
    if (children.length && timelineOf.paper) await timeline.reload();
  });

  /** The paper's own changes, and then those of each note, attachment or merged copy. */
  function byObject(changes: TimelineChange[]) {
    const names = new Set([null, ...changes.map(({ on }) => on)]);
    const parts = [...names].map((on) => ({ on, changes: changes.filter((it) => it.on === on) }));
    return parts.filter((part) => part.changes.length);
  }

  function open({ id, changes }: TimelineEntry) {
    const rows = changes.map(({ row }) => row);
    close();
    listing.show(id, rows);
  }

  function showEarlier() {
    limit *= 3;
    void timeline.reload();
  }
</script>

<!-- The ledger answers within a frame, and a dialog that opened empty would be drawn twice. -->
{#if timeline.value || timeline.failure}
  <Dialog bare title={t("history-paper-open")} width={720} testid="timeline" onclose={close}>
    <!-- svelte-ignore a11y_autofocus (a dialog must put the focus somewhere, and nothing here is to be pressed first) -->
    <div class="sheet" tabindex="-1" autofocus>
      <header>
        <div class="names">
          <p class="kind muted"><Icon name="history" size={13} />{t("history-paper-timeline")}</p>
          <h2 dir="auto" data-testid="timeline-title">{title}</h2>
          <p class="muted"><bdi>{timeline.value?.byline ?? found.byline}</bdi></p>
        </div>
        <Button variant="quiet" icon="close" label={t("close")} onclick={close} />
      </header>
      <div class="past" {@attach keyboardScroll}>
        {#if timeline.failure}
          <LoadFailure failure={timeline.failure} onretry={timeline.reload} />
        {:else if timeline.value}
          <ol>
            {#each timeline.value.entries as entry (entry.id)}
              <li data-testid="timeline-entry" data-id={entry.id}>
                <span class="mark">
                  <Icon name={entry.origin.kind === "undo" ? "undo" : "edit"} size={12} />
                </span>
                <div class="head">
                  <button
                    class="truncate"
                    title={t("history-open-entry")}
                    onclick={() => open(entry)}
                  >
                    <bdi>{entry.title}</bdi>
                  </button>
                  <span class="when muted">
                    <bdi>{entry.agent}</bdi> ·
                    <time datetime={entry.writtenAt}>{dateAndTime(entry.writtenAt)}</time>
                  </span>
                </div>
                {#each byObject(entry.changes) as { on, changes } (on)}
                  {#if on !== null}
                    <p class="on muted">
                      <Icon name={changes[0]?.duplicate ? "copy" : "file"} size={13} />
                      <bdi class="truncate">{on}</bdi>
                    </p>
                  {/if}
                  <dl>
                    {#each changes as change (change.row)}<PastChange {change} />{/each}
                  </dl>
                {/each}
              </li>
            {/each}
          </ol>
          {#if timeline.value.hasMore}
            <Button variant="quiet" onclick={showEarlier}>{t("history-earlier")}</Button>
          {:else}
            <p class="end muted" data-testid="timeline-end">
              {t(timeline.value.entries.length ? "history-paper-end" : "history-paper-empty")}
            </p>
          {/if}
        {/if}
      </div>
    </div>
  </Dialog>
{/if}

<style>
  .sheet {
    display: flex;
    flex-direction: column;
    max-height: calc(80vh - 2px);
    outline: 0;
  }
  header {
    display: flex;
    gap: 12px;
    padding: 16px 14px 14px 20px;
    border-bottom: 1px solid var(--border);
  }
  .names {
    display: grid;
    flex: 1;
    gap: 2px;
    overflow-wrap: anywhere;
  }
  h2 {
    font-size: 15px;
  }
  .kind,
  .on {
    display: flex;
    align-items: center;
    gap: 5px;
    font-size: var(--text-sm);
  }
  .past {
    min-height: 0;
    padding: 20px;
    overflow-y: auto;
    outline-offset: -2px;
  }
  ol {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  li {
    position: relative;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
    margin-inline-start: 11px;
    padding: 0 0 22px 23px;
    border-inline-start: 1px solid var(--border-strong);
  }
  li:last-child {
    border-color: transparent;
  }
  .mark {
    position: absolute;
    inset: -1px auto auto -12px;
    display: grid;
    place-items: center;
    width: 23px;
    height: 23px;
    border: 1px solid var(--border-strong);
    border-radius: 50%;
    background: var(--surface);
    color: var(--text-muted);
  }
  .head {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    justify-content: space-between;
    gap: 0 16px;
  }
  .head button {
    max-width: 100%;
    font-weight: 600;
    cursor: pointer;
  }
  .head button:hover {
    color: var(--accent-text);
    text-decoration: underline;
  }
  .when,
  .end {
    font-size: var(--text-sm);
  }
  dl {
    display: grid;
    grid-template-columns: 104px minmax(0, 1fr);
    align-items: baseline;
    gap: 4px 12px;
  }
</style>
