<!-- On a card: opens its paper's timeline. -->
<script lang="ts">
  import type { CardView } from "../lib/bindings";
  import { t } from "../lib/language";
  import Button from "../primitives/Button.svelte";
  import { timelineOf } from "./paper.svelte";

  let { card, proposal }: { card: Pick<CardView, "item" | "title" | "byline">; proposal: string } =
    $props();
  const { item, title, byline } = $derived(card);
</script>

{#if item}
  <Button
    variant="quiet"
    size="small"
    icon="history"
    label={t("history-paper-open")}
    data-testid="open-timeline"
    onclick={() => (timelineOf.paper = { paper: { item, proposal }, title, byline })}
  />
{/if}
