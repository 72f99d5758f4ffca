<script lang="ts">
  import { icons, type IconName } from "./icons";

  let { name, size = 16 }: { name: IconName; size?: number } = $props();
</script>

<svg width={size} height={size} viewBox="0 0 16 16" aria-hidden="true">
  <path d={icons[name]} />
</svg>

<style>
  svg {
    flex: none;
    fill: none;
    stroke: currentColor;

    stroke-linecap: round;
    stroke-linejoin: round;
  }
  /* On the svg itself, WebKit would scale the width twice when the page is zoomed. */
  path {
    stroke-width: var(--stroke, 1.4);
  }
</style>
