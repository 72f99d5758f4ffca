<!-- The head of a card or of a folded block. -->
<script lang="ts">
  import TimelineButton from "../history/TimelineButton.svelte";
  import { t } from "../lib/language";
  import Button from "../primitives/Button.svelte";
  import Icon from "../primitives/Icon.svelte";
  import Skeleton from "../primitives/Skeleton.svelte";
  import type { LoadedReview } from "../review/review.svelte";
  import type { BlockLine } from "./lines";
  import ShowInZotero from "./ShowInZotero.svelte";
  import Statuses from "./Statuses.svelte";
  import Tick from "./Tick.svelte";

  interface Props {
    line: BlockLine<LoadedReview>;
    collapsed: boolean;
    onflip: () => void;
  }

  let { line, collapsed, onflip }: Props = $props();
  const { review, block } = $derived(line);
  const row = $derived(review.rows.get(line.row));
  const card = $derived(row?.card);
  const group = $derived(block.group === undefined ? undefined : row?.group);
  const trashes = $derived(
    !group && block.rows.some((id) => review.rows.get(id)?.shape === "trash"),
  );
  const title = $derived(
    block.folded
      ? t("diff-same-change", { n: block.rows.length })
      : group || (card && (card.title || t("diff-untitled"))),
  );
  const open = $derived(review.open(block.rows));
  const ticked = $derived(review.countTicked(open));

  $effect(() => review.rows.watch(line.row));
</script>

<div class={["head", { trashes }]}>
  <Tick {review} rows={block.rows} name={title ?? ""} testid="tick-block" />
  <button class="name" aria-expanded={!collapsed} onclick={onflip}>
    {#if block.folded}
      <strong class="folded"><Icon name="stack" size={14} />{title}</strong>
    {:else if group}
      <strong class="truncate" {title}><bdi>{title}</bdi></strong>
      <span class="byline muted">{t("diff-together", { n: block.rows.length })}</span>
    {:else if card}
      <strong class="truncate" {title}><bdi>{title}</bdi></strong>
      <span class="byline truncate muted">
        {#each [card.byline, card.kind, card.library].filter(Boolean) as fact, index (index)}
          <bdi>{fact}</bdi>
        {/each}
      </span>
    {:else}
      <Skeleton width="55%" /><Skeleton width="30%" />
    {/if}
  </button>
  <div class="cluster">
    {#if block.folded || group || collapsed}
      {#if ticked < open.length && !group}<span class="byline muted">
          {t("diff-ticked-of", { ticked, open: open.length })}
        </span>{/if}
      <Statuses {review} rows={block.rows} testid="block-status" />
    {/if}
    {#if !block.folded && !group && card?.item}
      <TimelineButton {card} proposal={review.id} />
      <ShowInZotero item={card.item} />
    {/if}
  </div>
  <Button
    variant="quiet"
    size="small"
    icon={collapsed ? "right" : "down"}
    tabindex={-1}
    aria-hidden="true"
    onclick={onflip}
  />
</div>

<style>
  .head {
    display: flex;
    align-items: center;
    gap: 12px;
    padding: 0 8px 0 12px;
    border-radius: inherit;
    background: var(--surface-sunken);
  }
  .trashes {
    background: var(--bad-tint);
  }
  .name {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr);
    min-width: 35%;
    padding: 6px 0;
    outline-offset: -2px;
    cursor: pointer;
  }
  .folded {
    display: flex;
    align-items: center;
    gap: 6px;
    min-height: var(--control);
  }
  .byline {
    font-size: var(--text-sm);
  }
  .byline bdi + bdi::before {
    content: " · ";
    white-space: pre;
  }
  .cluster {
    justify-content: end;
    gap: 0 12px;
    margin-inline-end: -10px;
  }
</style>
