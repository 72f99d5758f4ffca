<!-- Pinned under the diff: the decision to make, its progress, or its outcome. -->
<script lang="ts">
  import SameLibrary from "../connections/SameLibrary.svelte";
  import { t } from "../lib/language";
  import Notice from "../primitives/Notice.svelte";
  import { Decision } from "./decision.svelte";
  import { noticeOf } from "./outcome";
  import OutcomeBar from "./OutcomeBar.svelte";
  import PendingBar from "./PendingBar.svelte";
  import ProgressRow from "./ProgressRow.svelte";
  import type { LoadedReview } from "./review.svelte";

  let { reviews }: { reviews: LoadedReview[] } = $props();
  const decision = new Decision(() => reviews);
  const decided = $derived(reviews.find((review) => !review.pending));
  const notice = $derived(reviews.map(({ view }) => noticeOf(view)).find(Boolean));
</script>

<section
  aria-label={t("review-decision")}
  aria-busy={decision.busy}
  data-testid="decision-bar"
  data-armed={decision.armed && !decision.busy}
>
  {#if notice}<Notice testid="cause" {...notice}><SameLibrary failure={notice} /></Notice>{/if}
  {#if !decided}
    <PendingBar {reviews} {decision} />
  {:else if decided.view.summary.state === "applying"}
    <ProgressRow view={decided.view} {decision} />
  {:else}
    <OutcomeBar view={decided.view} {decision} />
  {/if}
</section>

<style>
  section {
    display: grid;
    flex: none;
    grid-template-columns: minmax(0, 1fr);
    gap: 10px;
    max-height: 60%;
    padding: 12px max(var(--gutter), (100% - var(--measure)) / 2);
    border-top: 1px solid var(--border);
    overflow-y: auto;
    background: var(--surface-sunken);
  }
</style>
