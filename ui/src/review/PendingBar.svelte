<!-- Apply or reject, with what applying will cost and what cannot be taken back. -->
<script lang="ts">
  import { onMount } from "svelte";
  import { bindings, provide } from "../frame/actions";
  import { app } from "../frame/app.svelte";
  import { ask } from "../lib/desk";
  import { sum } from "../lib/list";
  import { announce } from "../lib/notices.svelte";
  import { words as shared } from "../lib/words";
  import Button from "../primitives/Button.svelte";
  import TextArea from "../primitives/TextArea.svelte";
  import BarRow from "./BarRow.svelte";
  import { apply, reject, type Decision } from "./decision.svelte";
  import LeftInPlace from "./LeftInPlace.svelte";
  import Reversibility from "./Reversibility.svelte";
  import type { LoadedReview } from "./review.svelte";
  import { leftInPlace } from "./status";
  import { words } from "./words";

  let { reviews, decision }: { reviews: LoadedReview[]; decision: Decision } = $props();
  let rejecting = $state(false);

  const open = $derived(sum(reviews, (review) => review.open().length));
  const ticked = $derived(sum(reviews, (review) => review.tickedCount));
  const irreversible = $derived(sum(reviews, ({ view }) => view.irreversible));
  const plans = $derived(reviews.map(({ view }) => view.plan));
  const prompts = $derived(
    plans.some((plan) => plan.prompts === null) ? null : sum(plans, (plan) => plan.prompts ?? 0),
  );
  const feedback = $derived(reviews.find((review) => review.feedback)?.feedback ?? "");
  const amended = $derived(
    ticked > 0 && (ticked < open || reviews.some((review) => review.edited)),
  );
  const fromAgent = $derived(reviews.some(({ view }) => view.summary.origin.kind === "agent"));

  function setFeedback(text: string) {
    for (const review of reviews) review.feedback = text;
  }

  function onapply() {
    // A proposal with nothing ticked stays pending: applying is not a way to decline it.
    const chosen = reviews.filter((review) => review.drafts.size || review.tickedCount);
    if (chosen.length) decision.make(() => apply(chosen, feedback));
    else announce(words.nothingTicked);
  }

  const onreject = () => decision.make(() => reject(reviews, feedback));
  const keep = () => (rejecting = false);

  provide(() => ({ apply: onapply, reject: () => (rejecting = true), back: rejecting && keep }));

  onMount(() => {
    const shown = reviews;
    // Only an early warning, so a failure can pass: applying reads every value again.
    void Promise.allSettled(shown.map(({ id }) => ask("Refresh", { id })));
    return () => shown.forEach((review) => review.saveDrafts());
  });
</script>

{#if rejecting}
  <div class="reject">
    <TextArea
      label={words.rejectReason}
      placeholder={words.rejectReason}
      data-testid="reject-reason"
      bind:value={() => feedback, setFeedback}
      onconfirm={onreject}
      onescape={keep}
      {@attach (box) => box.focus()}
    />
    <Button size="large" variant="quiet" onclick={keep}>{shared.cancel}</Button>
    <Button
      size="large"
      variant="danger"
      chord="Enter"
      data-testid="confirm-reject"
      onclick={onreject}
    >
      {words.reject(reviews.length)}
    </Button>
  </div>
{:else}
  {#if (amended && fromAgent) || feedback}
    <TextArea
      label={words.note}
      placeholder={words.note}
      data-testid="feedback"
      multiline
      bind:value={() => feedback, setFeedback}
      onconfirm={onapply}
    />
  {/if}
  <BarRow>
    {#if irreversible}<Reversibility {irreversible} bare />{/if}
    <LeftInPlace count={sum(reviews, ({ view }) => leftInPlace(view))} bare />
    <span class="muted" data-testid="prompts">
      {ticked ? words.prompts(prompts, app.overview?.demo ?? false) : words.nothingTicked}
      {#if ticked && plans.every((plan) => plan.together)}
        · {words.transactions(sum(plans, (plan) => plan.calls))}
      {:else if plans.some((plan) => plan.suggestWorkflow)}
        · <button
          class="link"
          title={words.suggestWorkflowHelp}
          data-testid="suggest-workflow"
          onclick={() => app.go("connections")}
        >
          {words.suggestWorkflow}
        </button>
      {/if}
    </span>
    {#snippet buttons()}
      <Button
        size="large"
        chord={bindings.reject.chord}
        data-testid="reject"
        onclick={() => (rejecting = true)}
      >
        {words.reject(reviews.length)}
      </Button>
      <Button
        size="large"
        variant="primary"
        chord={bindings.apply.chord}
        disabled={!ticked}
        data-testid="apply"
        onclick={onapply}
      >
        {words.apply(ticked, open)}
      </Button>
    {/snippet}
  </BarRow>
{/if}

<style>
  .reject {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto auto;
    align-items: end;
    gap: 8px;
  }
</style>
