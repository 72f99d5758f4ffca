<!-- The status of one row, or how many of a block's rows have each. -->
<script lang="ts">
  import type { RowStatus } from "../lib/bindings";
  import { number } from "../lib/words";
  import Badge from "../primitives/Badge.svelte";
  import type { LoadedReview } from "../review/review.svelte";
  import { looks } from "./looks";
  import { words } from "./words";

  let { review, rows, testid }: { review: LoadedReview; rows: number[]; testid: string } = $props();

  const counts = $derived.by(() => {
    const counts: Partial<Record<RowStatus, number>> = {};
    const { statuses } = review.view;
    for (const row of rows) {
      const status = statuses[row];
      if (status && status !== "open") counts[status] = (counts[status] ?? 0) + 1;
    }
    return Object.entries(counts) as [RowStatus, number][];
  });
</script>

{#each counts as [status, count] (status)}
  <Badge {...looks[status]} bare data-testid={testid} data-state={status}>
    {count < rows.length ? number(count) : ""}
    {words.statuses[status]}
  </Badge>
{/each}
