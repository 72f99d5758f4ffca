<!-- The queue of proposals beside the selected one. -->
<script lang="ts">
  import { provide } from "../frame/actions";
  import NextStep from "../guide/NextStep.svelte";
  import { now } from "../lib/clock";
  import { t } from "../lib/language";
  import { age } from "../lib/time";
  import Button from "../primitives/Button.svelte";
  import ListBox from "../primitives/ListBox.svelte";
  import SearchBox from "../primitives/SearchBox.svelte";
  import Split from "../primitives/Split.svelte";
  import TitleBar from "../primitives/TitleBar.svelte";
  import ProposalEntry from "../review/ProposalEntry.svelte";
  import ReviewPane from "../review/ReviewPane.svelte";
  import DecidedEntry from "./DecidedEntry.svelte";
  import EmptyInbox from "./EmptyInbox.svelte";
  import { inbox } from "./queue.svelte";
  import Underway from "./Underway.svelte";

  /** The oldest, which the others wait for. */
  const MOST_UNDERWAY = 2;

  let search = $state<SearchBox>();
  let listBox = $state<{ move: (by: 1 | -1) => void }>();

  const groups = $derived([
    { title: t("inbox-pending"), testid: "queue-pending", entries: inbox.listedPending },
    { title: t("inbox-decided"), testid: "queue-decided", entries: inbox.listedDecided },
  ]);
  const together = $derived(inbox.shown.length > 1);
  const canStack = $derived(inbox.siblings.length > 1);

  provide(() => ({
    next: () => listBox?.move(1),
    previous: () => listBox?.move(-1),
    filter: () => search?.focus(),
    together: canStack && (() => inbox.toggleTogether()),
    back: together && (() => inbox.toggleTogether()),
  }));
</script>

{#if !inbox.pending.length && !inbox.decided.length}
  <div class="whole"><TitleBar title={t("inbox-title")} /><EmptyInbox /></div>
{:else}
  <Split>
    {#snippet list()}
      <TitleBar title={t("inbox-title")}>
        <div class="filter">
          <SearchBox
            label={t("inbox-filter")}
            testid="filter-inbox"
            bind:value={inbox.filter}
            bind:this={search}
          />
        </div>
      </TitleBar>
      <ListBox
        label={t("inbox-queue")}
        {groups}
        selected={inbox.selected}
        included={inbox.shown}
        onselect={(id) => inbox.select(id)}
        bind:this={listBox}
      >
        {#snippet entry(summary)}
          {const decided = $derived(inbox.decided.find(({ id }) => id === summary.id))}
          {#if decided}
            <DecidedEntry {summary} progress={decided.review.view?.progress ?? null} />
          {:else}
            <ProposalEntry
              {summary}
              when={age(summary.createdAt, now())}
              returned={inbox.wasNotApplied(summary.id)}
            />
          {/if}
        {/snippet}
        {#snippet footer()}
          {#if groups.every(({ entries }) => !entries.length)}<p class="muted">
              {t("inbox-no-match")}
            </p>{/if}
        {/snippet}
      </ListBox>
    {/snippet}
    {#if !inbox.pending.length}<NextStep />{/if}
    {#each inbox.underway.slice(-MOST_UNDERWAY) as view (view.summary.id)}<Underway {view} />{/each}
    {#if canStack}
      <div class="stack muted">
        <span class="truncate">
          {together
            ? t("inbox-stacked", { n: inbox.shown.length })
            : t("inbox-siblings", { n: inbox.siblings.length })}
        </span>
        <Button
          size="small"
          icon="stack"
          data-testid="together"
          onclick={() => inbox.toggleTogether()}
        >
          {together ? t("inbox-alone") : t("inbox-together")}
        </Button>
      </div>
    {/if}
    {#if inbox.shown.length}<ReviewPane ids={inbox.shown} />{/if}
  </Split>
{/if}

<style>
  .whole {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }
  .filter {
    flex: 0 1 140px;
    min-width: 0;
  }
  p {
    padding: 16px 8px;
  }
  .stack {
    display: flex;
    flex: none;
    align-items: center;
    justify-content: space-between;
    gap: 12px;
    height: var(--bar);
    padding: 0 max(var(--gutter), (100% - var(--measure)) / 2);
    border-bottom: 1px solid var(--border);
  }
</style>
