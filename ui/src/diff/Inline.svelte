<!-- A row's old and new value as one run of text. -->
<script lang="ts">
  import type { RowView } from "../lib/bindings";
  import { t } from "../lib/language";
  import Revealed from "./Revealed.svelte";
  import type { Around } from "./reveal";

  let { row }: { row: Pick<RowView, "inline" | "before" | "shape" | "identifier"> } = $props();
  const { inline, before } = $derived(row);
  const doubt = $derived(
    row.shape === "facts" || before.state === "known" ? undefined : before.state,
  );
  const around = (at: number): Around => [inline[at - 1]?.text ?? "", inline[at + 1]?.text ?? ""];
</script>

{#if doubt}<span class="doubt">{t(`diff-old-${doubt}`)}</span>{/if}
<!-- prettier-ignore -->
<bdi class={{ mono: row.identifier }} data-testid="inline">{#each inline as { mark, text }, at (at)}{#if mark === "added" || mark === "removed"}<svelte:element this={mark === "added" ? "ins" : "del"}><Revealed {text} changed around={around(at)} /></svelte:element>{:else if mark === "recased"}<ins class="recased" title={t("diff-recased")}>{text}</ins>{:else if mark === "gap"}<span class="muted"> {text} </span>{:else}<Revealed {text} />{/if}{/each}</bdi>

<style>
  bdi :global(del + ins) {
    margin-inline-start: 4px;
  }
  .recased {
    border-radius: 0;
    background: none;
    box-shadow: inset 0 -2px var(--accent-text);
    color: var(--accent-text);
  }
  .doubt {
    padding: 0 6px;
    border: 1px dashed var(--warn);
    border-radius: var(--radius-sm);
    color: var(--warn);
    font-size: var(--text-sm);
    white-space: nowrap;
  }
</style>
