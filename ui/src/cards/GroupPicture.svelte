<!-- What stands for all the rows of a group. It comes with the first of them, once that is on screen. -->
<script lang="ts">
  import Icon from "../primitives/Icon.svelte";
  import Skeleton from "../primitives/Skeleton.svelte";
  import type { LoadedReview } from "../review/review.svelte";
  import Merge from "./Merge.svelte";
  import Retagging from "./Retagging.svelte";
  import Retyping from "./Retyping.svelte";

  let { review, row }: { review: LoadedReview; row: number } = $props();
  const picture = $derived(review.rows.get(row)?.groupPicture);
  const unticked = $derived(
    review.pending ? !review.ticked[row] : review.view.statuses[row] === "declined",
  );

  $effect(() => review.rows.watch(row));
</script>

<div class={["picture", { unticked, pending: review.pending }]} data-testid="picture">
  {#if !picture}
    <Skeleton width="45%" />
  {:else}
    {#each review.pending ? picture.warnings : [] as warning (warning)}
      <p data-testid="caution"><Icon name="warning" size={14} /><span>{warning}</span></p>
    {/each}
    {#if picture.kind === "merge"}
      <Merge
        merge={picture}
        proposal={review.id}
        title={review.rows.get(row)?.card.title ?? ""}
        onchoose={(copy, field) => review.choose(row, copy, field)}
      />
    {:else if picture.kind === "retyping"}
      <Retyping change={picture} />
    {:else}
      <Retagging change={picture} />
    {/if}
  {/if}
</div>

<style>
  .picture {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 10px;
    padding: 12px;
  }
  .unticked {
    --diff-add: var(--surface-sunken);
    --diff-remove: var(--surface-sunken);
    --diff-add-word: var(--border);
    --diff-remove-word: var(--border);
  }
  p {
    display: flex;
    gap: 6px;
    color: var(--warn);
    font-size: var(--text-sm);
    line-height: 18px;
  }
  p > :global(svg) {
    margin-top: 2px;
  }
  /* In line with the head's title, beside its tick. */
  @media (min-width: 761px) {
    .pending {
      padding-inline-start: 40px;
    }
  }
</style>
