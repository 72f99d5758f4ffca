<!-- A run inside Zotero: the host's word on it, and what Carrel saw change. -->
<script lang="ts">
  import type { RunView } from "../lib/bindings";
  import Badge from "../primitives/Badge.svelte";
  import Panel from "../primitives/Panel.svelte";
  import Changes from "./Changes.svelte";
  import { words } from "./words";

  let { run, diff }: RunView = $props();
  const failed = $derived(run.progress !== "running" && run.state !== "succeeded");
  const explanation = $derived.by(() => {
    if (!run.items) return words.noSelection;
    if (run.progress === "running") return words.running(run.items);
    if (run.progress !== "compared") return words[run.progress];
    return diff.length ? words.compared(run.items) : words.unchanged(run.items);
  });
</script>

<Panel title={words.changed} testid="run">
  {#snippet controls()}
    <Badge tone={failed ? "bad" : "neutral"} icon={failed ? "failed" : "info"}>
      {words.reported(run.state)}
    </Badge>
  {/snippet}
  <div>
    <p dir="auto">{run.title}</p>
    {#each [explanation, ...run.remarks, ...(failed ? run.results : [])] as line, index (index)}
      <p class="muted">{line}</p>
    {/each}
  </div>
  {#if diff.length}<Changes changes={diff} before={words.before} after={words.after} />{/if}
</Panel>
