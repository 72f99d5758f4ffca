<!-- A bordered section with a heading. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    title: string;
    testid?: string;
    badges?: Snippet;
    controls?: Snippet;
    children: Snippet;
  }

  let { title, testid, badges, controls, children }: Props = $props();
</script>

<section aria-label={title} data-testid={testid}>
  <header class="cluster">
    <h2 class="truncate" dir="auto">{title}</h2>
    {@render badges?.()}
    <div class="cluster controls">{@render controls?.()}</div>
  </header>
  <div class="body">{@render children()}</div>
</section>

<style>
  section {
    border: 1px solid var(--border);
    border-radius: var(--radius);
  }
  header {
    min-height: var(--bar);
    padding: 8px 10px 8px 16px;
    border-bottom: 1px solid var(--border);
    border-radius: var(--radius) var(--radius) 0 0;
    background: var(--surface-sunken);
  }
  .controls {
    margin-inline-start: auto;
  }
  .body {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 12px;
    padding: 16px;
  }
</style>
