<!-- How a proposal ended, and the ways on from there. -->
<script lang="ts">
  import { bindings, provide } from "../frame/actions";
  import { inbox } from "../inbox/queue.svelte";
  import type { ProposalView } from "../lib/bindings";
  import { ask } from "../lib/desk";
  import { t } from "../lib/language";
  import Button from "../primitives/Button.svelte";
  import Confirm from "../primitives/Confirm.svelte";
  import BarRow from "./BarRow.svelte";
  import type { Decision } from "./decision.svelte";
  import { outcomeOf } from "./outcome";
  import StatusBadge from "./StatusBadge.svelte";

  let { view, decision }: { view: ProposalView; decision: Decision } = $props();
  const { id, task, state: stage } = $derived(view.summary);
  let givingUp = $state(false);

  const undo = () => decision.propose(() => ask("Undo", { ids: [id], rows: [] }));
  const undoTask = () => decision.propose(() => ask("Undo", { ids: [task], rows: [] }));
  const reviewAgain = () => decision.propose(() => ask("ReviewAgain", { id }));
  const confirm = () => decision.make(() => ask("ConfirmNoPrompt", { id }));

  const giveUp = () => decision.make(() => ask("GiveUp", { id }));

  function reopen() {
    const reopened = id;
    decision.make(() => ask("Reopen", { id: reopened }).then(() => inbox.show(reopened)));
  }

  provide(() => ({
    undo: view.canUndo && undo,
    undoTask: view.canUndoTask && undoTask,
    reviewAgain: view.canReviewAgain && reviewAgain,
    reopen: stage === "rejected" && reopen,
  }));
</script>

<BarRow>
  <StatusBadge summary={view.summary} testid="proposal-status" />
  <span class="muted">{outcomeOf(view)}</span>
  {#snippet buttons()}
    {const disabled = $derived(decision.busy)}
    {#if view.canUndo}
      {#if view.canUndoTask}<Button
          size="large"
          variant="quiet"
          {disabled}
          data-testid="undo-task"
          onclick={undoTask}
        >
          {t("review-undo-task")}
        </Button>{/if}
      <Button
        size="large"
        icon="undo"
        chord={bindings.undo.chord}
        {disabled}
        data-testid="undo"
        onclick={undo}
      >
        {t("review-undo")}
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
        {t("review-again")}
      </Button>
    {/if}
    {#if stage === "rejected"}
      <Button size="large" {disabled} data-testid="reopen" onclick={reopen}>
        {t("review-reopen")}
      </Button>
    {:else if stage === "uncertain"}
      <Button size="large" {disabled} data-testid="give-up" onclick={() => (givingUp = true)}>
        {t("review-give-up")}
      </Button>
    {/if}
    {#if stage === "uncertain" && !view.progress?.unprompted}
      <Button
        size="large"
        variant="primary"
        {disabled}
        data-testid="confirm-no-prompt"
        onclick={confirm}
      >
        {t("review-no-prompt")}
      </Button>
    {/if}
  {/snippet}
</BarRow>
{#if givingUp}
  <Confirm
    title={t("review-give-up-title")}
    text={t("review-give-up-text")}
    action={t("review-give-up")}
    onconfirm={giveUp}
    onclose={() => (givingUp = false)}
  />
{/if}
