<!-- On an undo: the earlier changes that will stay in the library. -->
<script lang="ts">
  import Badge from "../primitives/Badge.svelte";
  import { words } from "./words";

  let { count, bare }: { count: number; bare?: boolean } = $props();
</script>

{#if count}
  <Badge tone="warn" icon="warning" {bare} data-testid="left-in-place">
    {words.leftInPlace(count)}
  </Badge>
{/if}
