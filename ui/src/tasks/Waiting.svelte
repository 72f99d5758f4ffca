<!-- Who an open task waits for. -->
<script lang="ts">
  import { inbox } from "../inbox/queue.svelte";
  import type { ProposalSummary, TaskView } from "../lib/bindings";
  import { t } from "../lib/language";
  import Button from "../primitives/Button.svelte";
  import Notice from "../primitives/Notice.svelte";

  let { view }: { view: TaskView<ProposalSummary> } = $props();
  const asked = $derived([...view.proposals, ...view.earlier]);
  const open = $derived(view.report.status === "open");
  const pending = $derived(
    (open ? asked : view.proposals).filter(({ state }) => state === "pending"),
  );
  const runs = $derived(
    view.runs
      .map(({ run }) => run)
      .filter(({ progress }) => progress === "running" || progress === "settling"),
  );
  const writing = $derived(
    view.proposals.some(({ state }) => state === "applying" || state === "uncertain"),
  );
  const testid = "task-waiting";
</script>

{#if pending[0]}
  {const { id } = $derived(pending[0])}
  <Notice tone="accent" message={t("tasks-for-you", { n: pending.length })} {testid}>
    <Button variant="primary" data-testid="task-review" onclick={() => inbox.show(id)}>
      {t("tasks-review")}
    </Button>
  </Notice>
{:else if runs.some(({ state }) => state === "waiting")}
  <Notice tone="warn" message={t("tasks-for-answer")} hint={t("tasks-for-answer-hint")} {testid} />
{:else if writing || runs.length}
  <Notice
    tone="neutral"
    message={t("tasks-for-zotero")}
    hint={t("tasks-for-zotero-hint")}
    {testid}
  />
{:else if view.implicit}
  <p class="muted">{t("tasks-outside-hint")}</p>
{:else if open}
  <Notice tone="neutral" message={t("tasks-for-agent")} hint={t("tasks-for-agent-hint")} {testid} />
{/if}
