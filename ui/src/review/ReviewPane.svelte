<!-- One proposal, or several of a task stacked in one scroll, above one decision bar. -->
<script lang="ts">
  import Diff from "../diff/Diff.svelte";
  import LoadFailure from "../primitives/LoadFailure.svelte";
  import DecisionBar from "./DecisionBar.svelte";
  import { isLoaded } from "./review.svelte";
  import { reviewOf } from "./reviews";

  /** With `atRows`, it opens on these rows alone, and offers the rest. */
  let { ids, atRows }: { ids: string[]; atRows?: number[] } = $props();
  const key = $derived(ids.join(" "));
  const reviews = $derived(key.split(" ").map(reviewOf));
  const failed = $derived(reviews.find((review) => review.failure && !review.view));
</script>

{#key key}
  {#if reviews.every(isLoaded)}
    <article data-testid="proposal" data-id={key}>
      <Diff {reviews} {atRows} />
      <DecisionBar {reviews} />
    </article>
  {:else if failed?.failure}
    <LoadFailure failure={failed.failure} onretry={failed.reload} />
  {/if}
{/key}

<style>
  article {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
</style>
