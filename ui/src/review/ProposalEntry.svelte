<!-- A proposal in a list: what it does, then who, when, and its size or its outcome. -->
<script lang="ts">
  import type { Progress, ProposalSummary } from "../lib/bindings";
  import StatusBadge from "./StatusBadge.svelte";
  import TallyMarks from "./TallyMarks.svelte";

  interface Props {
    summary: ProposalSummary;
    when: string;
    progress?: Progress | null;
  }

  let { summary, when, progress }: Props = $props();
</script>

<div data-testid="proposal-entry" data-id={summary.id} data-state={summary.state}>
  <div class="title truncate" dir="auto" title={summary.title}>{summary.title}</div>
  <div class="facts">
    <span class="truncate muted"><bdi>{summary.agent}</bdi> · {when}</span>
    {#if summary.state === "pending"}
      <TallyMarks tally={summary.tally} />
    {:else}
      <StatusBadge {summary} {progress} bare testid="entry-status" />
    {/if}
  </div>
</div>

<style>
  .title {
    font-weight: 500;
  }
  .facts {
    display: flex;
    justify-content: space-between;
    gap: 8px;
    font-size: var(--text-sm);
  }
</style>
