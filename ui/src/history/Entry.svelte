<!-- A proposal in History's list, with what became of it and, while choosing, its tick. -->
<script lang="ts">
  import type { HistoryEntry } from "../lib/bindings";
  import { t } from "../lib/language";
  import { timeOfDay } from "../lib/time";
  import Icon from "../primitives/Icon.svelte";
  import ProposalEntry from "../review/ProposalEntry.svelte";
  import { fateIcons, sequelsOf } from "./fate";
  import { listing } from "./listing.svelte";

  let { entry }: { entry: HistoryEntry } = $props();
  /** An undo shows in its status already. */
  const sequel = $derived(entry.undone === "no" ? sequelsOf(entry.fate)[0]?.kind : undefined);
  const picked = $derived(listing.picked?.has(entry.id));
  const canPick = $derived(entry.stands || picked);
</script>

<!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_static_element_interactions (the list holds the focus, and X ticks) -->
<div
  class="entry"
  data-testid="history-entry"
  data-entry={entry.id}
  data-picked={picked}
  onclick={() => listing.picked && canPick && listing.flip(entry.id)}
>
  {#if listing.picked}
    <span class={["tick", { picked, none: !canPick }]}>
      {#if picked}<Icon name="check" size={12} /><span class="spoken">
          {t("history-picked")}
        </span>{/if}
    </span>
  {/if}
  <div class="words">
    <ProposalEntry summary={entry} when={timeOfDay(entry.at)} />
    {#if sequel}
      <div class="sequel muted" data-testid="entry-fate">
        <Icon name={fateIcons[sequel]} size={12} />{t(`history-fate-${sequel}`)}
      </div>
    {/if}
  </div>
</div>

<style>
  /* It reaches the edges of its option, so that a click anywhere on that ticks. */
  .entry {
    display: flex;
    gap: 8px;
    margin: -8px;
    padding: 8px;
  }
  .words {
    flex: 1;
    min-width: 0;
  }
  .sequel {
    display: flex;
    align-items: center;
    gap: 4px;
    font-size: var(--text-sm);
  }
  .tick {
    --stroke: 2.4;
    display: grid;
    flex: none;
    place-items: center;
    width: 16px;
    height: 16px;
    margin-top: 2px;
    border: 1px solid var(--border-control);
    border-radius: var(--radius-sm);
    background: var(--surface);
    color: var(--text-on-accent);
  }
  .picked {
    border-color: var(--accent);
    background: var(--accent);
  }
  .none {
    visibility: hidden;
  }
</style>
