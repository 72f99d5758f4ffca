<!-- Detail behind one click. It is not drawn until then. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import Icon from "../primitives/Icon.svelte";

  interface Props {
    label: string;
    open?: boolean;
    children: Snippet;
  }

  let { label, open = $bindable(false), children }: Props = $props();
</script>

<button class="muted" aria-expanded={open} onclick={() => (open = !open)}>
  <Icon name={open ? "down" : "right"} size={14} />{label}
</button>
{#if open}{@render children()}{/if}

<style>
  button {
    display: flex;
    align-items: center;
    justify-self: start;
    gap: 2px;
    font-size: var(--text-sm);
    cursor: pointer;
  }
</style>
