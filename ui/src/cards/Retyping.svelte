<!-- A change of type, with each field that moves or is dropped. -->
<script lang="ts">
  import type { PlacedValue, RetypingView } from "../lib/bindings";
  import { t } from "../lib/language";
  import Icon from "../primitives/Icon.svelte";
  import Clamped from "./Clamped.svelte";
  import Names from "./Names.svelte";
  import "./sheet.css";

  let { change }: { change: RetypingView } = $props();
</script>

{#snippet side(value: PlacedValue | null, look: string)}
  <div class={["sheet-cell", value && look]}>
    {#if value}<span class="field muted">{value.label}</span><Clamped text={value.text} />{/if}
  </div>
{/snippet}

<div class="sheet" style:--columns={2} data-testid="retyping">
  <div class="sheet-row">
    <span class="sheet-label">{t("card-type")}</span>
    <strong class="sheet-cell from">{change.from}<Icon name="arrow" size={14} /></strong>
    <strong class="sheet-cell">{change.to}</strong>
  </div>
  {#each change.fields as { fate, before, after }, at (at)}
    <div class="sheet-row" data-fate={fate}>
      <span class={["sheet-label", fate]}>{t(`card-fate-${fate}`)}</span>
      {@render side(before, fate === "moved" ? "plain" : "removed")}
      {#if fate === "dropped"}
        <p class="sheet-cell field dropped">{t("card-dropped-help", { kind: change.to })}</p>
      {:else}
        {@render side(after, fate === "moved" ? "plain" : "added")}
      {/if}
    </div>
  {/each}
  {#if change.names.length}
    <div class="sheet-row">
      <span class="sheet-label">{t("card-creators")}</span>
      <div class="names"><Names names={change.names} /></div>
    </div>
  {/if}
</div>

<style>
  .from {
    display: flex;
    align-items: center;
    justify-content: space-between;
  }
  .from > :global(svg) {
    color: var(--text-muted);
  }
  .field {
    font-size: var(--text-sm);
  }
  .dropped {
    color: var(--warn);
  }
  .names {
    grid-column: 2 / -1;
  }
</style>
