<!-- "+3 ±2 −1": values added, changed and removed. With `spelled`, in words. -->
<script lang="ts">
  import type { Tally } from "../lib/bindings";
  import { number, t } from "../lib/language";

  let { tally, spelled = false }: { tally: Tally; spelled?: boolean } = $props();
  const kinds = [
    ["added", "good", "+"],
    ["changed", "warn", "±"],
    ["removed", "bad", "−"],
  ] as const;
  const label = $derived(
    t("review-tally", { added: tally.added, changed: tally.changed, removed: tally.removed }),
  );
</script>

<span class={["tally", { spelled }]} role="img" aria-label={label} title={label}>
  {#if spelled && kinds.some(([kind]) => tally[kind])}
    <span class="lead">{t("review-tally-lead")}</span>
  {/if}
  {#each kinds as [kind, tone, sign] (kind)}
    {const n = $derived(tally[kind])}
    {#if n}<span data-tone={tone}>
        {spelled ? t(`review-tally-${kind}`, { n }) : sign + number(n)}
      </span>{/if}
  {/each}
</span>

<style>
  .tally {
    display: inline-flex;
    flex: none;
    flex-wrap: wrap;
    gap: 0 6px;
    max-width: 100%;
    font-size: var(--text-sm);
    font-variant-numeric: tabular-nums;
    font-weight: 500;
  }
  .spelled {
    column-gap: 10px;
  }
  .lead {
    margin-inline-start: 8px;
    font-weight: 400;
  }
  [data-tone] {
    color: var(--tone);
  }
</style>
