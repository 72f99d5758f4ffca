<script lang="ts">
  import Disclosure from "../diff/Disclosure.svelte";
  import type { ComparedFact, Comparison, FactVerdict, ReportItem } from "../lib/bindings";
  import { list, t } from "../lib/language";
  import { timeOfDay } from "../lib/time";
  import Badge from "../primitives/Badge.svelte";
  import Facts from "../primitives/Facts.svelte";
  import Panel from "../primitives/Panel.svelte";
  import type { Look } from "../primitives/tone";
  import Changes from "../tasks/Changes.svelte";

  let { comparison }: { comparison: Comparison } = $props();

  const FEW = 4;
  const looks: Record<FactVerdict, Look> = {
    changed: { tone: "warn", icon: "warning" },
    holds: { tone: "good", icon: "done" },
    absent: { tone: "neutral", icon: "declined" },
    unknown: { tone: "neutral", icon: "unknown" },
  };
  const those = (verdict: FactVerdict) =>
    comparison.facts.filter((fact) => fact.verdict === verdict);

  /** The facts of each item, which stand together. */
  function byItem(verdict: FactVerdict) {
    const items: { item: string; title: string; facts: ComparedFact[] }[] = [];
    for (const fact of those(verdict)) {
      const last = items.at(-1);
      if (last?.item === fact.item) last.facts.push(fact);
      else items.push({ item: fact.item, title: fact.title, facts: [fact] });
    }
    return items;
  }

  const changed: ReportItem[] = $derived(
    byItem("changed").map(({ item, title, facts }) => ({
      item,
      title,
      byline: "",
      heading: "",
      grouped: false,
      rows: facts.map(({ label, recorded, now }) => ({
        label,
        before: recorded,
        after: now,
        proposed: null,
        unwritten: false,
        status: { words: "", tone: "neutral" },
      })),
    })),
  );
  const labelled = (verdict: FactVerdict) =>
    byItem(verdict).map(({ title, facts }) => ({
      label: title,
      text: list(facts.map(({ label }) => label)),
    }));
</script>

<Panel title={t("evidence-comparison")} testid="comparison">
  {#snippet controls()}
    <bdi class="muted">
      {t("evidence-compared-at", {
        where: comparison.connection,
        when: timeOfDay(comparison.readAt),
      })}
    </bdi>
  {/snippet}
  <div class="cluster">
    {#each (Object.keys(looks) as FactVerdict[]).filter((verdict) => those(verdict).length) as verdict (verdict)}
      <Badge {...looks[verdict]}>
        {t(`evidence-verdict-${verdict}`, { n: those(verdict).length })}
      </Badge>
    {:else}
      <p class="muted">{t("evidence-no-facts")}</p>
    {/each}
  </div>
  {#each ["holds", "absent", "unknown"] as const as verdict (verdict)}
    {#if those(verdict).length}
      <Disclosure label={t(`evidence-list-${verdict}`)}>
        <Facts facts={labelled(verdict)} />
      </Disclosure>
    {/if}
  {/each}
  {#if comparison.notCompared.length}
    <Disclosure
      label={t("evidence-not-compared", { n: comparison.notCompared.length })}
      open={comparison.notCompared.length <= FEW}
    >
      <div class="muted others" data-testid="not-compared">
        <p>{t("evidence-not-compared-text")}</p>
        <ul>
          {#each comparison.notCompared as read, index (index)}<li dir="auto">{read}</li>{/each}
        </ul>
      </div>
    </Disclosure>
  {/if}
  {#if changed.length}
    <Changes items={changed} before={t("evidence-recorded")} after={t("evidence-now")} captioned />
  {/if}
</Panel>

<style>
  .others {
    margin-top: -6px;
    padding-inline-start: 16px;
    font-size: var(--text-sm);
    overflow-wrap: anywhere;
  }
  ul {
    padding-inline-start: 16px;
  }
</style>
