<!-- A row's values: before and after, or three of them where the library has moved. -->
<script lang="ts">
  import type { RowView } from "../lib/bindings";
  import Value from "./Value.svelte";
  import { words } from "./words";

  let { row, unchanged, mono }: { row: RowView; unchanged: boolean; mono: boolean } = $props();
</script>

{#if unchanged}
  <Value value={row.after} side="plain" caption={words.now} {mono} />
{:else if row.actual}
  <div class="values">
    <Value value={row.before} side="plain" caption={words.before} captioned {mono} />
    <Value value={row.after} side="new" caption={words.expected} captioned {mono} />
    <Value value={row.actual} side="old" caption={words.actual} captioned {mono} />
  </div>
{:else if row.was}
  <div class="values">
    <Value value={row.was} side="plain" caption={words.was} captioned {mono} />
    <Value value={row.before} side="old" caption={words.now} captioned {mono} />
    <Value value={row.after} side="new" caption={words.proposed} captioned {mono} />
  </div>
{:else}
  <div class="values pair">
    <Value value={row.before} side="old" caption={words.before} {mono} />
    <Value value={row.after} side="new" caption={words.after} {mono} />
  </div>
{/if}

<style>
  .values {
    display: grid;
    gap: 2px 4px;
  }
  @container (min-width: 720px) {
    .pair {
      grid-template-columns: 1fr 1fr;
    }
  }
</style>
