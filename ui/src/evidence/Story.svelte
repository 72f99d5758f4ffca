<!-- What a bundle's task read and changed. -->
<script lang="ts">
  import type { ReportOutcome, Story, UndoingView } from "../lib/bindings";
  import { t } from "../lib/language";
  import { size } from "../lib/size";
  import { timeOfDay } from "../lib/time";
  import Badge from "../primitives/Badge.svelte";
  import Lines from "../primitives/Lines.svelte";
  import Panel from "../primitives/Panel.svelte";
  import Changes from "../tasks/Changes.svelte";
  import Outcome from "../tasks/Outcome.svelte";
  import Quotation from "../tasks/Quotation.svelte";
  import UndoneBadge from "../tasks/UndoneBadge.svelte";

  let { story, undone }: { story: Story; undone?: UndoingView["each"] } = $props();
</script>

{#snippet status(id: string, outcome: ReportOutcome)}
  {const since = $derived(undone?.[id] ?? "no")}
  {#if since === "no"}
    <Outcome {outcome} />
  {:else}
    <UndoneBadge undone={since} testid="recorded-undone" />
  {/if}
{/snippet}

{#if story.reads.length}
  <Panel title={t("tasks-looked-at")} testid="story-reads">
    {#snippet badges()}
      {#if story.hasMoreReads}
        <span class="muted" data-testid="first-reads">
          {t("tasks-first", { n: story.reads.length })}
        </span>
      {/if}
    {/snippet}
    <Lines entries={story.reads} first={6}>
      {#snippet line(read)}
        <bdi class="what">{read.what}</bdi>
        {#if read.failed}<Badge tone="bad" icon="failed" bare>{t("tasks-state-failed")}</Badge>{/if}
        <time class="muted small" datetime={read.at}>{timeOfDay(read.at)}</time>
      {/snippet}
    </Lines>
  </Panel>
{/if}
{#each story.proposals as { id, title, outcome, reason, feedback, remark, items }, index (index)}
  {#if reason || feedback || remark || items.length}
    <Panel {title} testid="recorded-changes">
      {#snippet controls()}{@render status(id, outcome)}{/snippet}
      <Quotation who={t("evidence-reason")} text={reason} />
      <Quotation who={t("evidence-reply")} text={feedback} />
      {#if remark}<p class="muted">{remark}</p>{/if}
      {#if items.length}<Changes {items} before={t("diff-before")} after={t("diff-after")} />{/if}
    </Panel>
  {:else}
    <div class="bar cluster" data-testid="recorded-changes">
      <h2 class="truncate" dir="auto">{title}</h2>
      {@render status(id, outcome)}
    </div>
  {/if}
{/each}
{#if story.files.length}
  <Panel title={t("evidence-transferred")}>
    <Lines entries={story.files}>
      {#snippet line(file)}
        <bdi class="truncate" title="SHA-256 {file.sha256}">{file.name}</bdi>
        <span class="muted small">{size(file.size)}</span>
      {/snippet}
    </Lines>
  </Panel>
{/if}

<style>
  .what {
    overflow-wrap: anywhere;
  }
  .small {
    font-size: var(--text-sm);
    font-variant-numeric: tabular-nums;
  }
  .bar {
    justify-content: space-between;
    min-height: var(--bar);
    padding: 8px 10px 8px 16px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface-sunken);
  }
</style>
