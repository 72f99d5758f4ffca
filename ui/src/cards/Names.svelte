<!-- Creators before and after, one person a line. -->
<script lang="ts">
  import Revealed from "../diff/Revealed.svelte";
  import type { NamePair, NameView } from "../lib/bindings";
  import { number, t } from "../lib/language";
  import { runsOf } from "./runs";
  import "./sheet.css";

  let { names }: { names: NamePair[] } = $props();
  let whole = $state(false);
  const lines = $derived(whole ? names : runsOf(names));
</script>

{#snippet person({ before, after, moved, same }: NamePair, own: NameView | null, isNew: boolean)}
  {const mark = $derived(isNew ? "ins" : "del")}
  {const paired = $derived(before && after)}
  <div class={["sheet-cell", own && (same ? "plain" : isNew ? "added" : "removed")]}>
    {#if own}
      <span class="spoken">{isNew ? t("diff-proposed") : t("diff-before")}</span>
      <svelte:element this={moved ? mark : "span"} class="place">
        {number(own.place)}
      </svelte:element>
      <!-- prettier-ignore -->
      <bdi>{#each own.name as { text, changed }, at (at)}<svelte:element this={changed && paired ? mark : "span"}><Revealed {text} /></svelte:element>{/each}</bdi>
      {#if moved && isNew}<span class="aside">{t("card-name-moved")}</span>{/if}
      {#if own.oneField}
        <svelte:element
          this={paired && before?.oneField !== after?.oneField ? mark : "span"}
          class="aside"
        >
          {t("card-one-field")}
        </svelte:element>
      {/if}
      <svelte:element this={paired && before?.role !== after?.role ? mark : "span"} class="aside">
        {own.role}
      </svelte:element>
    {/if}
  </div>
{/snippet}

<div class="names" data-testid="names">
  {#each lines as line, at (at)}
    {#if typeof line === "number"}
      <button class="link" onclick={() => (whole = true)}>
        {t("card-same-names", { n: line })}
      </button>
    {:else}
      {@render person(line, line.before, false)}
      {@render person(line, line.after, true)}
    {/if}
  {/each}
</div>

<style>
  .names {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 2px 6px;
  }
  .sheet-cell {
    position: relative;
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 8px;
  }
  bdi {
    flex: 1 1 50%;
    overflow-wrap: anywhere;
  }
  .place,
  .aside {
    font-size: var(--text-sm);
  }
  span.place,
  span.aside {
    color: var(--text-muted);
  }
  .place {
    min-width: 14px;
    text-align: center;
    font-variant-numeric: tabular-nums;
  }
  button {
    grid-column: 1 / -1;
    justify-self: start;
    padding: 2px 8px;
    font-size: var(--text-sm);
  }
</style>
