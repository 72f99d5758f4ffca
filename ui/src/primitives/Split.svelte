<!-- A screen of a list beside the selected entry. A narrow window puts the list on top. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  let { list, children }: { list: Snippet; children: Snippet } = $props();
</script>

<div class="split">
  <div class="list">{@render list()}</div>
  <div class="detail">{@render children()}</div>
</div>

<style>
  /* As a grid, WebKit would paint both panes whole after any change of layout in either. */
  .split {
    display: flex;
    flex: 1;
    min-width: 0;
  }
  .list,
  .detail {
    display: flex;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
  }
  .list {
    flex: 0 0 clamp(196px, 28vw, 320px);
    border-inline-end: 1px solid var(--border);
  }
  .detail {
    flex: 1;
  }
  @media (max-width: 560px) {
    .split {
      flex-direction: column;
    }
    .list {
      display: block;
      flex-basis: 64px;
      overflow-y: auto;
      border-inline-end: 0;
      border-bottom: 1px solid var(--border-strong);
    }
  }
</style>
