<!-- A state in a word or two. `bare` leaves out the tinted pill. -->
<script lang="ts">
  import type { HTMLAttributes } from "svelte/elements";
  import Icon from "./Icon.svelte";
  import type { Look } from "./tone";

  type Props = HTMLAttributes<HTMLSpanElement> & Partial<Look> & { bare?: boolean };

  let { tone = "neutral", icon, bare = false, children, ...rest }: Props = $props();
</script>

<span data-tone={tone} class={{ bare }} {...rest}>
  {#if icon}<Icon name={icon} size={13} />{/if}{@render children?.()}
</span>

<style>
  span {
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: 4px;
    padding: 1px 8px;
    border-radius: 11px;
    background: var(--tone-tint);
    color: var(--tone);
    font-size: var(--text-sm);
    font-weight: 500;
    white-space: nowrap;
  }
  .bare {
    padding: 0;
    background: none;
  }
</style>
