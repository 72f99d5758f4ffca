<!-- Labels beside their values. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Fact {
    label: string;
    text: string;
    mono?: boolean;
  }

  let { facts, value }: { facts: Fact[]; value?: Snippet<[string]> } = $props();
</script>

<dl>
  {#each facts as fact, index (index)}
    <dt class="muted">{fact.label}</dt>
    <dd class={{ mono: fact.mono }}>
      <bdi>
        {#if value}{@render value(fact.text)}{:else}{fact.text}{/if}
      </bdi>
    </dd>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: fit-content(35%) minmax(0, 1fr);
    align-items: baseline;
    gap: 6px 20px;
  }
  dd {
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
