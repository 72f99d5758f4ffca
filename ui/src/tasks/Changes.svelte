<!-- Pairs of values that were observed, under the title of each item. -->
<script lang="ts">
  import Value from "../diff/Value.svelte";
  import type { ReportItem, ReportValue } from "../lib/bindings";
  import { t } from "../lib/language";
  import Lines from "../primitives/Lines.svelte";
  import ShowInZotero from "../diff/ShowInZotero.svelte";
  import Outcome from "./Outcome.svelte";

  interface Props {
    items: ReportItem[];
    before: string;
    after: string;
    /** For what was recorded beside what is so now. */
    captioned?: boolean;
  }

  let { items, before, after, captioned = false }: Props = $props();
  const isEmpty = (value: ReportValue) => value.state === "known" && !value.spans.length;
  const entries = $derived(
    items.flatMap((card) => card.rows.map((change, index) => ({ change, card, leads: !index }))),
  );
</script>

<Lines {entries} first={30}>
  {#snippet line({ change, card, leads })}
    <!-- What is only added, or only taken away, needs no empty box beside it. -->
    {const added = $derived(isEmpty(change.before) && !isEmpty(change.after))}
    {const removed = $derived(isEmpty(change.after) && !isEmpty(change.before) && !captioned)}
    <div
      class={["change", { leads, unwritten: change.unwritten, grouped: card.grouped, captioned }]}
      data-testid="observed-change"
    >
      {#if leads && card.heading}
        <h3 class="together" dir="auto" data-testid="observed-group">{card.heading}</h3>
      {/if}
      {#if leads}
        <h3>
          <span class="truncate">
            <bdi>{card.title}</bdi>
            {#if card.byline}<bdi class="muted byline">{card.byline}</bdi>{/if}
          </span>
          {#if card.item}<ShowInZotero item={card.item} />{/if}
        </h3>
      {/if}
      <bdi class="muted label">{change.label}</bdi>
      <div class={["values", { pair: !captioned && !added && !removed }]}>
        {#if !added}<Value value={change.before} side="old" caption={before} {captioned} />{/if}
        {#if !removed}<Value value={change.after} side="new" caption={after} {captioned} />{/if}
      </div>
      <!-- A row that came out as asked needs no word. -->
      {#if change.status.words && change.status.tone !== "good"}
        <div class="proposed"><Outcome outcome={change.status} bare /></div>
      {/if}
      {#if change.proposed}
        <div class="proposed unwritten">
          <Value
            value={change.proposed}
            side="plain"
            caption={t("tasks-agent-proposed")}
            captioned
          />
        </div>
      {/if}
    </div>
  {/snippet}
</Lines>

<style>
  .change {
    display: grid;
    grid-template-columns: 124px minmax(0, 1fr);
    gap: 4px 12px;
  }
  .leads {
    padding-top: 8px;
  }
  h3 {
    display: flex;
    grid-column: 1 / -1;
    align-items: center;
    justify-content: space-between;
    gap: 8px;
  }
  .grouped {
    padding-inline-start: 16px;
  }
  .together {
    margin: 0 0 4px -16px;
    padding-bottom: 4px;
    border-bottom: 1px solid var(--border);
  }
  .byline {
    margin-inline-start: 6px;
    font-size: var(--text-sm);
    font-weight: 400;
  }
  /* A value that has moved away from the record is no gain, and the recorded one no loss. */
  .captioned {
    --diff-add: var(--warn-tint);
    --diff-add-word: color-mix(in srgb, var(--warn) 22%, transparent);
    --good: var(--warn);
    --diff-remove: var(--surface-sunken);
    --diff-remove-word: var(--border);
    --bad: var(--text-muted);
  }
  .unwritten {
    --diff-add: var(--surface-sunken);
    --diff-remove: var(--surface-sunken);
    --diff-add-word: var(--border);
    --diff-remove-word: var(--border);
  }
  .proposed {
    grid-column: 2;
  }
  .label {
    padding-top: 4px;
    overflow-wrap: anywhere;
  }
  .values {
    display: grid;
    gap: 2px 4px;
  }
  @container (min-width: 640px) {
    .pair {
      grid-template-columns: 1fr 1fr;
    }
  }
</style>
