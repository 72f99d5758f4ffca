<!-- How far applying has come, and which change Zotero's open prompt stands for. -->
<script lang="ts">
  import { provide } from "../frame/actions";
  import { app } from "../frame/app.svelte";
  import type { ProposalView } from "../lib/bindings";
  import { ask } from "../lib/desk";
  import Button from "../primitives/Button.svelte";
  import ProgressBar from "../primitives/ProgressBar.svelte";
  import BarRow from "./BarRow.svelte";
  import type { Decision } from "./decision.svelte";
  import StatusBadge from "./StatusBadge.svelte";
  import { words } from "./words";

  let { view, decision }: { view: ProposalView; decision: Decision } = $props();
  const progress = $derived(view.progress);
  const stop = () => decision.make(() => ask("Stop", { id: view.summary.id }));

  provide(() => ({ stop }));
</script>

{#if progress && !progress.queued}
  <p role="status" data-testid="current-call">
    <span class="muted">
      {progress.current ? (app.prompts ? words.promptFor : words.sending) : words.reading}
    </span>
    <bdi>{progress.current}</bdi>
  </p>
  <ProgressBar label={words.states.applying} value={progress.call - 1} max={progress.calls} />
{/if}
<BarRow>
  <StatusBadge summary={view.summary} {progress} testid="proposal-status" />
  {#if progress}
    <span class="muted">
      {#if progress.queued}
        {words.queued}
      {:else if progress.stopping && progress.current && app.prompts}
        {words.answerToStop}
      {:else}
        {words.call(progress.call, progress.calls)}
      {/if}
    </span>
  {/if}
  {#snippet buttons()}
    <Button size="large" disabled={progress?.stopping} data-testid="stop" onclick={stop}>
      {progress?.stopping ? words.stopping : words.stop}
    </Button>
  {/snippet}
</BarRow>

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
