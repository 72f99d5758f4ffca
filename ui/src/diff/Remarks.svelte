<!-- What to know about a row: what went wrong, what to beware of, and the researcher's own edit. -->
<script lang="ts">
  import type { RowView } from "../lib/bindings";
  import { t } from "../lib/language";
  import Icon from "../primitives/Icon.svelte";
  import { toneIcons, type Tone } from "../primitives/tone";
  import { overlaps } from "../review/overlaps.svelte";
  import type { LoadedReview } from "../review/review.svelte";
  import { looks } from "./looks";
  import Revealed from "./Revealed.svelte";

  interface Props {
    review: LoadedReview;
    row: RowView;
    /** All that the row stands for. */
    rows?: number[];
    /** Only what asks for attention. */
    brief?: boolean;
  }

  let { review, row, rows, brief = false }: Props = $props();
  const cautions = $derived(row.cautions.filter(({ level }) => !brief || level === "warning"));
  const overlap = $derived(review.pending && !rows?.[1] ? overlaps.of(review.id) : undefined);
</script>

{#snippet remark(tone: Tone, text: string, testid: string)}
  <p data-tone={tone} data-testid={testid}>
    <Icon name={toneIcons[tone]} size={14} /><span>{text}</span>
  </p>
{/snippet}

{#if row.problem}
  {@render remark(looks[review.view.statuses[row.id] ?? "failed"].tone, row.problem, "problem")}
{/if}
{#each cautions as { level, text }, index (index)}
  {@render remark(level === "warning" ? "warn" : "neutral", text, "caution")}
{/each}
{#if overlap?.has.has(row.id)}
  {@render remark(overlap.differs ? "warn" : "neutral", t("diff-overlap"), "row-overlap")}
{/if}
{#if row.waitsFor && !review.ticked[row.id]}
  {@render remark("neutral", t("diff-waits-for", { change: row.waitsFor }), "waits-for")}
{/if}
{#if row.original !== null}
  <p data-tone="neutral" data-testid="edited">
    <Icon name="edit" size={14} />
    <span class="truncate" title={row.original}>
      {t("diff-edited")}
      <bdi><Revealed text={row.original || t("diff-empty")} /></bdi>
    </span>
    {#if review.pending}
      <button
        class="link"
        data-testid="revert"
        onclick={() => review.edit(row.id, null, rows ?? [row.id])}
      >
        {t("diff-revert")}
      </button>
    {/if}
  </p>
{/if}

<style>
  p {
    display: flex;
    align-items: start;
    gap: 6px;
    color: var(--tone);
    font-size: var(--text-sm);
    line-height: 18px;
    overflow-wrap: anywhere;
  }
  p > :global(svg) {
    margin-top: 2px;
  }
  button {
    flex: none;
  }
</style>
