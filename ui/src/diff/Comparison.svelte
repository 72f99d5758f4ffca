<!-- A row's values: before and after, or three of them where the library has moved. -->
<script lang="ts">
  import type { RowView } from "../lib/bindings";
  import { textOf } from "./text";
  import Value from "./Value.svelte";
  import { words } from "./words";

  let { row, unchanged, mono }: { row: RowView; unchanged: boolean; mono: boolean } = $props();

  /** Past this many characters, half the width makes a column too narrow to read. */
  const SHORT = 160;
  const short = $derived([row.before, row.after].every((value) => textOf(value).length <= SHORT));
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
  <div class={["values", { short }]}>
    <Value value={row.before} side="old" caption={words.before} {mono} />
    <Value value={row.after} side="new" caption={words.after} {mono} />
  </div>
{/if}

<style>
  .values {
    display: grid;
    gap: 2px 4px;
  }
  /* Not a container query, which WebKit measures wrongly on a zoomed page. */
  @media (min-width: 1200px) {
    .short {
      grid-template-columns: 1fr 1fr;
    }
  }
</style>
