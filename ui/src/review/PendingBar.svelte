<!-- Apply or reject, with what applying will cost and what cannot be taken back. -->
<script lang="ts">
  import { onMount } from "svelte";
  import { bindings, provide } from "../frame/actions";
  import { app } from "../frame/app.svelte";
  import { ask } from "../lib/desk";
  import { t } from "../lib/language";
  import { sum } from "../lib/list";
  import { announce } from "../lib/notices.svelte";
  import Badge from "../primitives/Badge.svelte";
  import Button from "../primitives/Button.svelte";
  import BarRow from "./BarRow.svelte";
  import { apply, reject, type Decision } from "./decision.svelte";
  import LeftInPlace from "./LeftInPlace.svelte";
  import Notes from "./Notes.svelte";
  import { overlaps } from "./overlaps.svelte";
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
  const trashed = $derived(sum(reviews, ({ view }) => view.trashed));
  /** The calls of the proposals that take more than one. */
  const parts = $derived(sum(plans, ({ calls }) => (calls > 1 ? calls : 0)));
  const clash = $derived(
    reviews.some(({ id }) => {
      const overlap = overlaps.of(id);
      return overlap?.differs && reviews.some((other) => overlap.with.includes(other.id));
    }),
  );
  const named = $derived(reviews.length > 1);
  const withAgent = $derived(reviews.filter(({ view }) => view.summary.hasAgent));
  const undoes = $derived(reviews.every(({ view }) => view.summary.origin.kind === "undo"));
  const verb = $derived(undoes ? "apply-undo" : "apply");
  const isAmended = (review: LoadedReview) =>
    review.tickedCount > 0 && (review.edited || review.tickedCount < review.open().length);
  /** A box stays once it is typed in, so that deleting its last letter does not take it away. */
  const noted = $derived(
    withAgent.filter((review) => review.feedback || review.noteTyped || isAmended(review)),
  );

  function onapply() {
    // A proposal with nothing ticked stays pending: applying is not a way to decline it.
    const chosen = reviews.filter((review) => review.drafts.size || review.tickedCount);
    if (chosen.length) decision.make(() => apply(chosen));
    else announce(t("review-nothing-ticked"));
  }

  const onreject = () => decision.make(() => reject(reviews));
  /** Nobody waits to hear why the researcher dropped a proposal of their own. */
  const startRejecting = () => (withAgent.length ? (rejecting = true) : onreject());
  const keep = () => (rejecting = false);

  provide(() => ({ apply: onapply, reject: startRejecting, back: rejecting && keep }));

  onMount(() => {
    const shown = reviews;
    // Only an early warning, so a failure can pass: applying reads every value again.
    void Promise.allSettled(shown.map(({ id }) => ask("Refresh", { id })));
    return () => shown.forEach((review) => review.saveDrafts());
  });
</script>

{#if rejecting}
  <div class="reject" {@attach (row) => row.querySelector("textarea")?.focus()}>
    <Notes
      reviews={withAgent}
      {named}
      prompt={t("review-reject-reason")}
      testid="reject-reason"
      onconfirm={onreject}
      onescape={keep}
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
  {#if noted.length}
    <Notes
      reviews={noted}
      {named}
      prompt={t("review-note")}
      testid="feedback"
      multiline
      onconfirm={onapply}
    />
  {/if}
  <BarRow>
    {#if trashed}
      <Badge tone="bad" icon="trash" bare data-testid="trashed">
        {t("review-trashed", { n: trashed })}
      </Badge>
    {/if}
    {#if clash}
      <Badge tone="warn" icon="warning" bare data-testid="clash">{t("review-clash")}</Badge>
    {/if}
    {#if irreversible}<Reversibility {irreversible} bare />{/if}
    <LeftInPlace count={sum(reviews, ({ view }) => leftInPlace(view))} bare />
    <span class="muted" data-testid="prompts">
      {ticked ? asking : t("review-nothing-ticked")}
      {#if ticked && parts}
        · <span data-testid="parts">{t("review-parts", { n: parts })}</span>
      {:else if ticked && plans.every((plan) => plan.together)}
        · {t("review-transactions", { n: sum(plans, (plan) => plan.calls) })}
      {/if}
      {#if plans.some((plan) => plan.calls > 1 && !plan.withBridge)}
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
        onclick={startRejecting}
      >
        {undoes && !withAgent.length ? t("cancel") : t("review-reject", { n: reviews.length })}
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
          ? t(`review-${verb}`, { n: open })
          : t(`review-${verb}-some`, { ticked, n: open })}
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
