<!-- A proposal that Zotero is still busy with, kept in view while another one is read. -->
<script lang="ts">
  import { app } from "../frame/app.svelte";
  import type { ProposalView } from "../lib/bindings";
  import { ask } from "../lib/desk";
  import { t } from "../lib/language";
  import { Activity } from "../lib/notices.svelte";
  import Button from "../primitives/Button.svelte";
  import StatusBadge from "../review/StatusBadge.svelte";
  import { inbox } from "./queue.svelte";

  let { view }: { view: ProposalView } = $props();
  const { summary, progress } = $derived(view);
  const prompt = $derived(summary.state === "applying" && app.prompts ? progress?.current : null);
  const stopping = new Activity();
</script>

<div class="underway" data-testid="underway" data-id={summary.id}>
  <StatusBadge {summary} {progress} bare testid="underway-status" />
  <span class="truncate" role="status" title={prompt ?? summary.title}>
    {#if prompt}{t("review-prompt-for")}{/if}
    <bdi>{prompt ?? summary.title}</bdi>
  </span>
  <Button size="small" variant="quiet" onclick={() => inbox.show(summary.id)}>
    {t("inbox-show")}
  </Button>
  {#if summary.state === "applying"}
    <Button
      size="small"
      disabled={progress?.stopping}
      data-testid="stop"
      onclick={() => stopping.run(() => ask("Stop", { id: summary.id }))}
    >
      {progress?.stopping ? t("review-stopping") : t("review-stop")}
    </Button>
  {/if}
</div>

<style>
  .underway {
    display: flex;
    flex: none;
    align-items: center;
    gap: 8px;
    height: var(--bar);
    padding: 0 max(var(--gutter), (100% - var(--measure)) / 2);
    border-bottom: 1px solid var(--border);
    background: var(--surface-sunken);
  }
  .truncate {
    flex: 1;
    margin-inline-start: 4px;
  }
</style>
