<!-- Many rows as one line: a kind of change, the kinds that did not fit, or the urgent rows. -->
<script lang="ts">
  import { t } from "../lib/language";
  import Badge from "../primitives/Badge.svelte";
  import Icon from "../primitives/Icon.svelte";
  import type { LoadedReview } from "../review/review.svelte";
  import Chip from "./Chip.svelte";
  import EditButton from "./EditButton.svelte";
  import type { TableLine } from "./lines";
  import Revealed from "./Revealed.svelte";
  import Statuses from "./Statuses.svelte";
  import { textOf } from "./text";
  import Tick from "./Tick.svelte";
  import ValueEditor from "./ValueEditor.svelte";

  interface Props {
    line: Exclude<TableLine<LoadedReview>, { kind: "cell" }>;
    onflip: () => void;
    onedit: () => void;
  }

  let { line, onflip, onedit }: Props = $props();
  const { review, rows } = $derived(line);
  const kind = $derived(line.kind === "kind" ? line.of : undefined);
  const title = $derived.by(() => {
    if (line.kind === "kind") return line.of.title;
    if (line.kind === "more") return t("diff-more-kinds", { kinds: line.kinds, n: rows.length });
    return t(review.pending ? "diff-look-first" : "diff-went-wrong");
  });
  const tone = $derived(kind?.removes ? "bad" : line.kind === "urgent" ? "warn" : undefined);
  const sample = $derived(kind?.alike ? review.rows.get(line.row) : undefined);
  const open = $derived(review.open(rows));
  const ticked = $derived(review.countTicked(open));
  const flagged = $derived(review.pending && line.kind !== "urgent" ? review.countUrgent(rows) : 0);

  $effect(() => (kind?.alike ? review.rows.watch(line.row) : undefined));
</script>

<div class="kind" data-tone={tone}>
  <Tick {review} {rows} name={[title, kind?.field].filter(Boolean).join(", ")} testid="tick-kind" />
  <button class="name" aria-expanded={line.open} data-testid="open-kind" onclick={onflip}>
    <Icon name={line.open ? "down" : "right"} size={14} />
    {#if tone}<Icon name={tone === "warn" ? "warning" : "trash"} size={14} />{/if}
    <strong class={["truncate", { muted: line.kind === "more" }]} {title}>{title}</strong>
    {#if line.kind === "urgent"}<span class="fact muted">
        {t("diff-count", { n: rows.length })}
      </span>{/if}
    {#if kind?.field}<span class="fact muted">{kind.field}</span>{/if}
    {#if sample?.shape === "chip"}
      <span class="truncate"><Chip row={sample} unchanged={false} /></span>
    {:else if sample && textOf(sample.after)}
      <bdi class="value truncate"><Revealed text={textOf(sample.after)} /></bdi>
    {/if}
  </button>
  <div class="cluster">
    {#if kind && rows.length < kind.rows.length}
      <span class="fact muted">{t("diff-shown", { n: rows.length })}</span>
    {/if}
    {#if flagged}
      <Badge tone="warn" icon="warning" bare>{t("diff-flagged", { n: flagged })}</Badge>
    {/if}
    {#if ticked < open.length}
      <span class="fact muted">{t("diff-ticked-of", { ticked, open: open.length })}</span>
    {/if}
    <Statuses {review} {rows} testid="block-status" />
    {#if open.length && typeof sample?.editable === "string"}
      <EditButton all={open.length} {onedit} />
    {/if}
  </div>
</div>
{#if sample && open.length && review.alongWith.has(line.row)}
  <div class="editor"><ValueEditor {review} row={sample} /></div>
{/if}

<style>
  .kind {
    display: flex;
    align-items: center;
    gap: 12px;
    padding: 0 8px 0 12px;
    border-radius: inherit;
    background: var(--surface-sunken);
  }
  .kind[data-tone] {
    background: var(--tone-tint);
  }
  .name {
    display: flex;
    flex: 1;
    align-items: center;
    gap: 6px;
    min-width: 35%;
    height: 32px;
    outline-offset: -2px;
    cursor: pointer;
  }
  .name > :global(svg) {
    color: var(--text-muted);
  }
  .name > :global(svg + svg),
  [data-tone="bad"] strong {
    color: var(--tone);
  }
  strong {
    font-variant-numeric: tabular-nums;
  }
  .fact {
    font-size: var(--text-sm);
    white-space: nowrap;
  }
  .name .fact {
    margin-inline: 2px;
  }
  .name :global(.chip) {
    margin: 0 0 0 2px;
    vertical-align: top;
  }
  .value {
    flex: 0 100 auto;
    padding: 0 6px;
    border-radius: var(--radius-sm);
    background: var(--diff-add-word);
  }
  .cluster {
    justify-content: end;
    gap: 0 12px;
    padding-inline-end: 4px;
  }
  .editor {
    padding: 8px 8px 8px 40px;
  }
</style>
