<!-- Who an open task waits for. -->
<script lang="ts">
  import { inbox } from "../inbox/queue.svelte";
  import type { TaskView } from "../lib/bindings";
  import Button from "../primitives/Button.svelte";
  import Notice from "../primitives/Notice.svelte";
  import { words } from "./words";

  let { view }: { view: TaskView } = $props();
  const pending = $derived(view.proposals.filter(({ state }) => state === "pending"));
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
  <Notice tone="accent" message={words.forYou(pending.length)} {testid}>
    <Button variant="primary" data-testid="task-review" onclick={() => inbox.show(id)}>
      {words.review}
    </Button>
  </Notice>
{:else if runs.some(({ state }) => state === "waiting")}
  <Notice tone="warn" message={words.forAnswer} hint={words.forAnswerHint} {testid} />
{:else if writing || runs.length}
  <Notice tone="neutral" message={words.forZotero} hint={words.forZoteroHint} {testid} />
{:else if view.implicit}
  <p class="muted">{words.outsideHint}</p>
{:else if view.report.status === "open"}
  <Notice
    tone="neutral"
    message={words.forAgent}
    hint={view.report.missing.join(" ") || words.canFinish}
    {testid}
  />
{/if}
