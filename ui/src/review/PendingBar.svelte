<!-- Apply or reject, with what applying will cost and what cannot be taken back. -->
<script lang="ts">
  import { onMount } from "svelte";
  import { bindings, provide } from "../frame/actions";
  import { app } from "../frame/app.svelte";
  import { ask } from "../lib/desk";
  import { t } from "../lib/language";
  import { sum } from "../lib/list";
  import { announce } from "../lib/notices.svelte";
  import Button from "../primitives/Button.svelte";
  import TextArea from "../primitives/TextArea.svelte";
  import BarRow from "./BarRow.svelte";
  import { apply, reject, type Decision } from "./decision.svelte";
  import LeftInPlace from "./LeftInPlace.svelte";
  import Reversibility from "./Reversibility.svelte";
  import type { LoadedReview } from "./review.svelte";
  import { leftInPlace } from "./status";

  let { reviews, decision }: { reviews: LoadedReview[]; decision: Decision } = $props();
  let rejecting = $state(false);

  const open = $derived(sum(reviews, (review) => review.open().length));
  const ticked = $derived(sum(reviews, (review) => review.tickedCount));
  const irreversible = $derived(sum(reviews, ({ view }) => view.irreversible));
  const plans = $derived(reviews.map(({ view }) => view.plan));
  const asking = $derived.by(() => {
    if (plans.some((plan) => plan.prompts === null)) return t("review-unreached");
    const n = sum(plans, (plan) => plan.prompts ?? 0);
    if (!n) return t("review-no-prompts");
    return t(app.overview?.demo ? "review-demo-prompts" : "review-prompts", { n });
  });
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
    else announce(t("review-nothing-ticked"));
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
      label={t("review-reject-reason")}
      placeholder={t("review-reject-reason")}
      data-testid="reject-reason"
      bind:value={() => feedback, setFeedback}
      onconfirm={onreject}
      onescape={keep}
      {@attach (box) => box.focus()}
    />
    <Button size="large" variant="quiet" onclick={keep}>{t("cancel")}</Button>
    <Button
      size="large"
      variant="danger"
      chord="Enter"
      data-testid="confirm-reject"
      onclick={onreject}
    >
      {t("review-reject", { n: reviews.length })}
    </Button>
  </div>
{:else}
  {#if (amended && fromAgent) || feedback}
    <TextArea
      label={t("review-note")}
      placeholder={t("review-note")}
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
      {ticked ? asking : t("review-nothing-ticked")}
      {#if ticked && plans.every((plan) => plan.together)}
        · {t("review-transactions", { n: sum(plans, (plan) => plan.calls) })}
      {:else if plans.some((plan) => plan.suggestBridge)}
        · <button
          class="link"
          title={t("review-suggest-bridge-help")}
          data-testid="suggest-bridge"
          onclick={() => app.go("connections")}
        >
          {t("review-suggest-bridge")}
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
        {t("review-reject", { n: reviews.length })}
      </Button>
      <Button
        size="large"
        variant="primary"
        chord={bindings.apply.chord}
        disabled={!ticked}
        data-testid="apply"
        onclick={onapply}
      >
        {ticked === open
          ? t("review-apply", { n: open })
          : t("review-apply-some", { ticked, n: open })}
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
