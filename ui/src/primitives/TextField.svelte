<script lang="ts">
  import type { HTMLInputAttributes } from "svelte/elements";

  interface Props extends HTMLInputAttributes {
    label: string;
    help?: string;
    value: string;
  }

  let { label, help, value = $bindable(), ...rest }: Props = $props();
  const id = $props.id();
</script>

<div>
  <label for={id}>{label}</label>
  <input
    {id}
    class="control"
    dir="auto"
    autocomplete="off"
    spellcheck="false"
    aria-describedby={help && `${id}-help`}
    bind:value
    {...rest}
  />
  {#if help}<p id="{id}-help" class="muted">{help}</p>{/if}
</div>

<style>
  div {
    display: grid;
    gap: 4px;
  }
  label {
    font-weight: 500;
  }
  input {
    min-height: 32px;
  }
  p {
    font-size: var(--text-sm);
    line-height: 16px;
  }
</style>
