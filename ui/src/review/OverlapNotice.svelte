<!-- Says which other pending proposals are about the same values as this one. -->
<script lang="ts">
  import { inbox } from "../inbox/queue.svelte";
  import { list, t } from "../lib/language";
  import Button from "../primitives/Button.svelte";
  import Notice from "../primitives/Notice.svelte";
  import { overlaps } from "./overlaps.svelte";
  import type { LoadedReview } from "./review.svelte";

  let { review, onshow }: { review: LoadedReview; onshow: (rows: number[]) => void } = $props();
  const overlap = $derived(review.pending ? overlaps.of(review.id) : undefined);
  const others = $derived(inbox.pending.filter(({ id }) => overlap?.with.includes(id)));
</script>

{#if overlap && others.length}
  {const { rows, differs } = $derived(overlap)}
  {const titles = $derived(list(others.map(({ title }) => t("review-quoted", { title }))))}
  <div>
    <Notice
      tone={differs ? "warn" : "neutral"}
      testid="overlap"
      message={t(differs ? "review-overlap" : "review-overlap-same", { n: rows.length, titles })}
      hint={differs ? t("review-overlap-hint") : undefined}
    >
      {#if rows.length < review.view.statuses.length}
        <Button size="small" data-testid="show-overlap" onclick={() => onshow(rows)}>
          {t("review-overlap-show")}
        </Button>
      {/if}
    </Notice>
  </div>
{/if}

<style>
  div {
    padding-top: 12px;
  }
</style>
