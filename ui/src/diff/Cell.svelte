<!-- One row, or one group, as a line of the table. It opens into its card. -->
<script lang="ts">
  import { t } from "../lib/language";
  import Icon from "../primitives/Icon.svelte";
  import Skeleton from "../primitives/Skeleton.svelte";
  import type { LoadedReview } from "../review/review.svelte";
  import Chip from "./Chip.svelte";
  import Inline from "./Inline.svelte";
  import Remarks from "./Remarks.svelte";
  import Statuses from "./Statuses.svelte";
  import Tick from "./Tick.svelte";

  interface Props {
    review: LoadedReview;
    id: number;
    /** Nothing above it says which field it changes. */
    labelled: boolean;
    onflip: () => void;
  }

  let { review, id, labelled, onflip }: Props = $props();
  const row = $derived(review.rows.get(id));
  const group = $derived(review.groupOf(id));
  const rows = $derived(group?.rows ?? [id]);
  const unticked = $derived(review.open([id]).length > 0 && !review.ticked[id]);
  /** A title that the change itself shows, or that is all there is to say, leaves room for the byline. */
  const byByline = $derived(row?.isTitle || row?.shape === "trash");
  const who = $derived(row && (byByline ? row.card.byline : row.card.title || t("diff-untitled")));
  const name = $derived(
    row ? (row.group ?? t("diff-row-of", { label: row.label, title: row.card.title })) : "",
  );

  $effect(() => review.rows.watch(id));
</script>

<div class={["cell", { unticked, labelled }]}>
  <Tick {review} rows={[id]} {name} testid="tick-row" />
  <div class="body">
    <button aria-expanded="false" data-testid="open-row" onclick={onflip}>
      {#if !row}
        <span class="who"><Skeleton width="70%" /></span>
        <span class="what"><Skeleton width="60%" /></span>
      {:else if group}
        <span class="who muted">{t("diff-count", { n: group.rows.length })}</span>
        <bdi class="what">{row.group}</bdi>
      {:else}
        <span class="who muted truncate" title="{row.card.title}&#10;{row.card.byline}">
          <bdi>{who}</bdi>
        </span>
        <span class={["what", { whole: labelled }]}>
          {#if labelled && row.shape !== "trash"}<span class="label muted">{row.label}</span>{/if}
          {#if row.shape === "chip"}
            <Chip {row} unchanged={review.view.statuses[id] === "unchanged"} />
          {:else if row.shape === "trash"}
            <span class="trash"><Icon name="trash" size={13} /></span>
            <span class="spoken">{t("diff-to-trash")}</span>
            <bdi>{row.card.title || t("diff-untitled")}</bdi>
          {:else}
            <Inline {row} />
          {/if}
        </span>
      {/if}
    </button>
    {#if row}<div class="remarks"><Remarks {review} {row} brief /></div>{/if}
  </div>
  {#if rows.some((one) => review.statuses[one] !== "open")}
    <div class="end"><Statuses {review} {rows} testid="row-status" /></div>
  {/if}
</div>

<style>
  .cell {
    --who: clamp(72px, 22%, 240px);
    display: flex;
    align-items: start;
    gap: 12px;
    padding: 0 12px;
    border-radius: inherit;
  }
  .labelled {
    --who: clamp(72px, 17%, 240px);
  }
  .cell:hover {
    background: var(--surface-sunken);
  }
  .body {
    flex: 1;
    min-width: 0;
  }
  button {
    display: grid;
    grid-template-columns: var(--who) minmax(0, 1fr);
    gap: 12px;
    width: 100%;
    padding: 4px 0;
    outline-offset: -2px;
    cursor: pointer;
  }
  .who,
  .label {
    font-size: var(--text-sm);
  }
  .label {
    margin-inline-end: 4px;
  }
  .what {
    display: -webkit-box;
    overflow: hidden;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }
  .whole {
    -webkit-line-clamp: 6;
    line-clamp: 6;
  }
  .what :global(.chip) {
    margin: 0;
    line-height: 16px;
  }
  .what :global(del) {
    text-decoration-line: line-through;
    text-decoration-color: color-mix(in srgb, var(--bad) 70%, transparent);
  }
  .trash {
    display: inline-flex;
    color: var(--bad);
    vertical-align: -2px;
  }
  .remarks > :global(:first-child) {
    margin-top: -3px;
  }
  .remarks > :global(:last-child) {
    padding-bottom: 4px;
  }
  .end {
    display: flex;
    align-items: center;
    gap: 8px;
    height: var(--control);
  }
  .unticked {
    --diff-add: var(--surface-sunken);
    --diff-remove: var(--surface-sunken);
    --diff-add-word: var(--border);
    --diff-remove-word: var(--border);
    color: var(--text-muted);
  }
</style>
