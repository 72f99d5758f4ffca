<!-- The status of one row, or how many of a block's rows have each. -->
<script lang="ts">
  import type { RowStatus } from "../lib/bindings";
  import { t } from "../lib/language";
  import Badge from "../primitives/Badge.svelte";
  import type { LoadedReview } from "../review/review.svelte";
  import { looks } from "./looks";

  let { review, rows, testid }: { review: LoadedReview; rows: number[]; testid: string } = $props();

  type Shown = Exclude<RowStatus, "open"> | "undone";

  const counts = $derived.by(() => {
    const counts: Partial<Record<Shown, number>> = {};
    const statuses = review.statusesNow;
    for (const row of rows) {
      const status = statuses[row];
      if (status && status !== "open") counts[status] = (counts[status] ?? 0) + 1;
    }
    return Object.entries(counts) as [Shown, number][];
  });

  /** In an applied proposal, only an operation is unconfirmed: it has nothing to read back. */
  const told = (status: Shown) =>
    status === "unconfirmed" && review.view.summary.state === "applied" ? "accepted" : status;
</script>

{#each counts as [status, count] (status)}
  {const label = $derived(t(`diff-status-${told(status)}`))}
  <Badge {...looks[told(status)]} bare data-testid={testid} data-state={status}>
    {count < rows.length ? t("diff-counted", { n: count, status: label }) : label}
  </Badge>
{/each}
