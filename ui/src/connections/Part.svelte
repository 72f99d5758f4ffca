<!-- One of the two Bridges of the Zotero on this computer, as a part of its card. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    title: string;
    testid: string;
    /** Beside the title. */
    header?: Snippet;
    children: Snippet;
  }

  let { title, testid, header, children }: Props = $props();
</script>

<div class="part" role="group" aria-label={title} data-testid={testid}>
  <div class="cluster">
    <h3>{title}</h3>
    {@render header?.()}
  </div>
  {@render children()}
</div>

<style>
  .part {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 10px;
  }
  /* So that the values of both parts line up. */
  .part > :global(dl) {
    grid-template-columns: min(35%, 152px) minmax(0, 1fr);
  }
  .part:not(:first-child) {
    margin-top: 4px;
    padding-top: 14px;
    border-top: 1px solid var(--border);
  }
</style>
