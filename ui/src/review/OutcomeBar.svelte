<!-- How a proposal ended, and the ways on from there. -->
<script lang="ts">
  import { bindings, provide } from "../frame/actions";
  import { inbox } from "../inbox/queue.svelte";
  import type { ProposalView } from "../lib/bindings";
  import { ask } from "../lib/desk";
  import Button from "../primitives/Button.svelte";
  import Notice from "../primitives/Notice.svelte";
  import BarRow from "./BarRow.svelte";
  import type { Decision } from "./decision.svelte";
  import { changeCount } from "./status";
  import StatusBadge from "./StatusBadge.svelte";
  import { words } from "./words";

  let { view, decision }: { view: ProposalView; decision: Decision } = $props();
  const { id, task, state, tally } = $derived(view.summary);

  const outcome = $derived.by(() => {
    if (state === "rejected" || state === "withdrawn") return words.nothingWritten;
    const declined = view.statuses.filter((status) => status === "declined").length;
    return [
      words.readBack(tally.verified, changeCount(tally)),
      tally.unconfirmed && words.unreadable(tally.unconfirmed),
      declined && words.declined(declined),
    ]
      .filter(Boolean)
      .join(" · ");
  });

  const undo = () => decision.propose(() => ask("Undo", { id, rows: [] }));
  const undoTask = () => decision.propose(() => ask("Undo", { id: task, rows: [] }));
  const reviewAgain = () => decision.propose(() => ask("ReviewAgain", { id }));
  const confirm = () => decision.make(() => ask("ConfirmNoPrompt", { id }));

  function reopen() {
    const reopened = id;
    decision.make(() => ask("Reopen", { id: reopened }).then(() => inbox.show(reopened)));
  }

  provide(() => ({
    undo: view.canUndo && undo,
    undoTask: view.canUndo && undoTask,
    reviewAgain: view.canReviewAgain && reviewAgain,
    reopen: state === "rejected" && reopen,
  }));
</script>

{#if state === "uncertain"}
  <Notice tone="warn" message={words.uncertain} hint={words.uncertainHint} />
{/if}
<BarRow>
  <StatusBadge summary={view.summary} testid="proposal-status" />
  <span class="muted">
    {outcome}
  </span>
  {#snippet buttons()}
    {const disabled = $derived(decision.busy)}
    {#if view.canUndo}
      <Button size="large" variant="quiet" {disabled} data-testid="undo-task" onclick={undoTask}>
        {words.undoTask}
      </Button>
      <Button
        size="large"
        icon="undo"
        chord={bindings.undo.chord}
        {disabled}
        data-testid="undo"
        onclick={undo}
      >
        {words.undo}
      </Button>
    {/if}
    {#if view.canReviewAgain}
      <Button
        size="large"
        variant="primary"
        {disabled}
        data-testid="review-again"
        onclick={reviewAgain}
      >
        {words.reviewAgain}
      </Button>
    {/if}
    {#if state === "rejected"}
      <Button size="large" {disabled} data-testid="reopen" onclick={reopen}>{words.reopen}</Button>
    {:else if state === "uncertain"}
      <Button
        size="large"
        variant="primary"
        {disabled}
        data-testid="confirm-no-prompt"
        onclick={confirm}
      >
        {words.noPrompt}
      </Button>
    {/if}
  {/snippet}
</BarRow>
