<!-- A run inside Zotero: the host's word on it, and what Carrel saw change. -->
<script lang="ts">
  import type { RunView } from "../lib/bindings";
  import { t } from "../lib/language";
  import Badge from "../primitives/Badge.svelte";
  import Panel from "../primitives/Panel.svelte";
  import Changes from "./Changes.svelte";

  let { run, items }: RunView = $props();
  const failed = $derived(run.progress !== "running" && run.state !== "succeeded");
  const explanation = $derived.by(() => {
    if (!run.items) return t("tasks-no-selection");
    if (run.progress === "running") return t("tasks-running", { n: run.items });
    if (run.progress !== "compared") return t(`tasks-run-${run.progress}`);
    return items.length
      ? t("tasks-compared", { n: run.items })
      : t("tasks-unchanged", { n: run.items });
  });
</script>

<Panel title={t("tasks-changed")} testid="run">
  {#snippet controls()}
    <Badge tone={failed ? "bad" : "neutral"} icon={failed ? "failed" : "info"}>
      {t("tasks-reported", { state: run.state.replaceAll("_", " ") })}
    </Badge>
  {/snippet}
  <div>
    <p dir="auto">{run.title}</p>
    {#each [explanation, ...run.remarks, ...(failed ? run.results : [])] as line, index (index)}
      <p class="muted">{line}</p>
    {/each}
  </div>
  {#if items.length}<Changes {items} before={t("diff-before")} after={t("diff-after")} />{/if}
</Panel>
