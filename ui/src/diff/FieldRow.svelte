<!-- One row of a card, one member of a folded block, or the sample of that block's change. -->
<script lang="ts">
  import { inbox } from "../inbox/queue.svelte";
  import type { RowStatus, RowView } from "../lib/bindings";
  import { ask } from "../lib/desk";
  import { t } from "../lib/language";
  import { Activity } from "../lib/notices.svelte";
  import Button from "../primitives/Button.svelte";
  import Skeleton from "../primitives/Skeleton.svelte";
  import type { LoadedReview } from "../review/review.svelte";
  import Change from "./Change.svelte";
  import EditButton from "./EditButton.svelte";
  import { rowsOf, type BlockLine } from "./lines";
  import Remarks from "./Remarks.svelte";
  import Statuses from "./Statuses.svelte";
  import { textOf } from "./text";
  import Tick from "./Tick.svelte";
  import ValueEditor from "./ValueEditor.svelte";

  const LEFT_OUT: RowStatus[] = ["declined", "blocked", "skipped", "failed"];
  /** Below a value of this many characters, a warning could be off the screen. */
  const LONG = 800;
  const isLong = (row: RowView) =>
    row.picture?.kind === "new_item" ||
    (row.prose?.length ?? 0) + textOf(row.before).length + textOf(row.after).length > LONG;

  const isSameCard = (a?: RowView, b?: RowView) =>
    a?.card.item === b?.card.item && a?.card.title === b?.card.title;

  let { line, onedit }: { line: BlockLine<LoadedReview>; onedit: () => void } = $props();
  const { review, row: id, kind } = $derived(line);
  const row = $derived(review.rows.get(id));
  const own = $derived(kind !== "sample");
  const open = $derived(review.open(rowsOf(line)));
  const grouped = $derived(line.block.group !== undefined);
  /** A group can span items, so the first row of each names it. */
  const named = $derived(
    kind === "member" ||
      (grouped && (id === line.block.rows[0] || !isSameCard(review.rows.get(id - 1), row))),
  );
  const editing = $derived(
    open.length > 0 && review.drafts.has(id) && review.alongWith.has(id) !== own,
  );
  const unticked = $derived(
    open.length
      ? !review.countTicked(open)
      : own && LEFT_OUT.includes(review.view.statuses[id] ?? "open"),
  );
  const undoing = new Activity();

  const undo = () =>
    undoing.run(async () => inbox.show(await ask("Undo", { ids: [review.id], rows: [id] })));

  $effect(() => review.rows.watch(id));
</script>

{#snippet remarks(row: RowView)}
  <Remarks {review} row={own ? row : { ...row, problem: null }} rows={own ? [id] : open} />
{/snippet}

<div class={["row", kind, { unticked }]}>
  <Tick
    {review}
    rows={own && !grouped ? [id] : []}
    name={row ? t("diff-row-of", { label: row.label, title: row.card.title }) : ""}
    testid="tick-row"
  />
  {#if !row}
    <div class="label"><Skeleton width="70%" /></div>
    <div class="body"><div class="line"><Skeleton width="45%" /></div></div>
  {:else}
    {#if kind !== "member"}<div class="label muted">{row.label}</div>{/if}
    <div class="body">
      {#if named}
        <div class="line truncate" title={row.card.title}>
          <bdi>{row.card.title || t("diff-untitled")}</bdi>
          <span class="byline muted"><bdi>{row.card.byline}</bdi></span>
          {#if review.view.libraries.length > 1}<span class="byline muted">
              {row.card.library}
            </span>{/if}
        </div>
      {/if}
      {#if isLong(row)}{@render remarks(row)}{/if}
      {#if kind !== "member" || row.was || row.actual}
        <Change {review} {row} />
      {/if}
      {#if editing}<ValueEditor {review} {row} />{/if}
      {#if !isLong(row)}{@render remarks(row)}{/if}
    </div>
  {/if}
  <div class={["end", { decided: !review.pending }]}>
    {#if own}
      <Statuses {review} rows={[id]} testid="row-status" />
      {#if row?.canUndo && review.statusesNow[id] !== "undone"}
        <Button
          variant="quiet"
          size="small"
          icon="undo"
          label={t("diff-undo-row")}
          data-testid="undo-row"
          onclick={undo}
        />
      {/if}
    {/if}
    {#if open.length && typeof row?.editable === "string"}
      <EditButton all={own ? undefined : open.length} {onedit} />
    {/if}
  </div>
</div>

<style>
  .row {
    display: flex;
    align-items: start;
    gap: 0 12px;
    padding: 8px 8px 8px 12px;
  }
  .member {
    padding-block: 2px;
  }
  .member .body > :global(p:last-child) {
    margin-bottom: 6px;
  }
  .label {
    flex: none;
    width: 88px;
    padding: 4px 0;
    overflow-wrap: anywhere;
  }
  .body {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
    min-width: 0;
  }
  .line {
    padding: 4px 0;
  }
  .byline {
    margin-inline-start: 6px;
    unicode-bidi: isolate;
    font-size: var(--text-sm);
  }
  /* A row that is left out loses its colours, and none of its legibility. */
  .unticked {
    --diff-add: var(--surface-sunken);
    --diff-remove: var(--surface-sunken);
    --diff-add-word: var(--border);
    --diff-remove-word: var(--border);
  }
  .end {
    display: flex;
    flex: none;
    align-items: center;
    justify-content: end;
    gap: 4px;
    min-width: 24px;
    height: var(--control);
    margin-inline-start: -4px;
  }
  /* A long list of members reads better without a column of pencils. */
  .member:not(:hover, :focus-within) .end:not(.decided) > :global(button) {
    opacity: 0;
  }
  .decided {
    min-width: 100px;
  }
  @media (max-width: 760px) {
    .row:not(.member) {
      flex-wrap: wrap;
    }
    .label {
      flex: 1;
    }
    .row:not(.member) .body {
      flex-basis: 100%;
      order: 1;
    }
  }
</style>
