<script lang="ts">
  import type { HTMLInputAttributes } from "svelte/elements";
  import Icon from "./Icon.svelte";

  interface Props extends HTMLInputAttributes {
    label: string;
    checked: boolean;
    mixed?: boolean;
    ontick: (checked: boolean) => void;
  }

  let { label, checked, mixed = false, ontick, ...rest }: Props = $props();
</script>

<label>
  <input
    type="checkbox"
    aria-label={label}
    bind:checked={() => checked, ontick}
    indeterminate={mixed}
    {...rest}
  />
  {#if checked || mixed}<Icon name={mixed ? "minus" : "check"} size={12} />{/if}
</label>

<style>
  /* The padding widens the target without moving the box. */
  label {
    display: grid;
    flex: none;
    place-items: center;
    margin: -6px;
    padding: 6px;
    color: var(--text-on-accent);
    cursor: pointer;
  }
  label > :global(*) {
    grid-area: 1 / 1;
  }
  label > :global(svg) {
    --stroke: 2.4;
    pointer-events: none;
  }
  input {
    width: 16px;
    height: 16px;
    border: 1px solid var(--border-control);
    border-radius: var(--radius-sm);
    appearance: none;
    background: var(--surface);
    cursor: inherit;
  }
  input:checked,
  input:indeterminate {
    border-color: var(--accent);
    background: var(--accent);
  }
</style>
