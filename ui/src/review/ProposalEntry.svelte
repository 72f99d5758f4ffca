<!-- A proposal in a list: what it does, then who, when, and its size or its outcome. -->
<script lang="ts">
  import type { Progress, ProposalSummary } from "../lib/bindings";
  import { t } from "../lib/language";
  import Badge from "../primitives/Badge.svelte";
  import { overlaps } from "./overlaps.svelte";
  import StatusBadge from "./StatusBadge.svelte";
  import TallyMarks from "./TallyMarks.svelte";

  interface Props {
    summary: ProposalSummary;
    when: string;
    progress?: Progress | null;
    /** Applying it wrote nothing, and it is pending again. */
    returned?: boolean;
  }

  let { summary, when, progress, returned }: Props = $props();
  const overlap = $derived(summary.state === "pending" ? overlaps.of(summary.id) : undefined);
</script>

<div data-testid="proposal-entry" data-id={summary.id} data-state={summary.state}>
  <div class="title truncate" dir="auto" title={summary.title}>{summary.title}</div>
  <div class="facts">
    <span class="truncate muted"><bdi>{summary.agent}</bdi> · {when}</span>
    {#if returned}<Badge tone="bad" icon="failed" bare data-testid="entry-returned">
        {t("review-not-applied")}
      </Badge>{:else if summary.state === "pending"}
      <TallyMarks tally={summary.tally} />
    {:else}
      <StatusBadge {summary} {progress} bare testid="entry-status" />
    {/if}
  </div>
  {#if overlap}
    <div class="facts">
      <Badge
        tone={overlap.differs ? "warn" : "neutral"}
        icon={overlap.differs ? "warning" : "info"}
        bare
        data-testid="entry-overlap"
      >
        {t("review-overlaps")}
      </Badge>
    </div>
  {/if}
  {#if progress && !progress.queued && progress.current !== summary.title}<div
      class="current muted truncate"
      title={progress.current}
    >
      <bdi>{progress.current ?? t("review-reading")}</bdi>
    </div>{/if}
</div>

<style>
  .title {
    font-weight: 500;
  }
  .current {
    font-size: var(--text-sm);
  }
  .facts {
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    gap: 0 8px;
    font-size: var(--text-sm);
  }
</style>
