<!-- Tags that are renamed or removed across a library, in one line. -->
<script lang="ts">
  import type { RetaggingView, TagView } from "../lib/bindings";
  import { t } from "../lib/language";
  import Icon from "../primitives/Icon.svelte";
  import Pill from "./Pill.svelte";

  /** The rows have the rest. */
  const SHOWN = 40;

  let { change }: { change: RetaggingView } = $props();
</script>

{#snippet pills(tags: TagView[], side: "added" | "removed")}
  {#each tags.slice(0, SHOWN) as { name, color, items } (name)}
    <Pill
      {name}
      {color}
      {side}
      icon={side === "added" ? "plus" : "minus"}
      exact
      kind={t(`diff-${side}`)}
      count={tags.length > 1 ? items : undefined}
    />
  {/each}
  {#if tags.length > SHOWN}<span>{t("card-more", { n: tags.length - SHOWN })}</span>{/if}
{/snippet}

<div class="cluster" data-testid="retagging">
  {@render pills(change.removed, "removed")}
  {#if change.removed.length && change.added.length}<Icon name="arrow" size={14} />{/if}
  {@render pills(change.added, "added")}
  <strong>{t("card-on-items", { n: change.items })}</strong>
</div>

<style>
  div {
    gap: 6px;
  }
  div > :global(svg) {
    color: var(--text-muted);
  }
  strong {
    margin-inline-start: auto;
    font-weight: 500;
  }
</style>
