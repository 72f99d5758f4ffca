<!-- The decision bar's layout: what there is to know, then the buttons. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  let { children, buttons }: { children: Snippet; buttons: Snippet } = $props();
</script>

<div class="cluster row">
  <div class="cluster facts">{@render children()}</div>
  <div class="cluster buttons">{@render buttons()}</div>
</div>

<style>
  .row {
    min-height: 32px;
    column-gap: 16px;
  }
  .facts {
    flex: 1 1 180px;
    gap: 0 12px;
    min-width: 0;
    font-size: var(--text-sm);
    line-height: 18px;
  }
  .buttons {
    justify-content: end;
    margin-inline-start: auto;
  }
</style>
