<!-- A chord as key caps, in the colour of the text around it. -->
<script lang="ts">
  import { caps } from "../lib/keys";

  let { chord }: { chord: string } = $props();
</script>

<span>
  {#each caps(chord, navigator.userAgent.includes("Mac OS")) as cap (cap)}<kbd>{cap}</kbd>{/each}
</span>

<style>
  span {
    display: inline-flex;
    flex: none;
    gap: 2px;
  }
  kbd {
    min-width: 18px;
    padding: 0 4px;
    border: 1px solid color-mix(in srgb, currentColor 28%, transparent);
    border-radius: var(--radius-sm);
    font: 500 var(--text-xs) / 16px var(--font);
    text-align: center;
  }
</style>
