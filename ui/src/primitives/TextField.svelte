<script lang="ts">
  import type { HTMLInputAttributes } from "svelte/elements";

  interface Props extends HTMLInputAttributes {
    label: string;
    help?: string;
    mono?: boolean;
    value: string;
  }

  let { label, help, mono = false, value = $bindable(), ...rest }: Props = $props();
  const id = $props.id();
</script>

<div>
  <label for={id}>{label}</label>
  <input
    {id}
    class={["control", { mono }]}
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
  .mono {
    font-family: var(--font-mono);
    font-size: var(--text-sm);
  }
  p {
    font-size: var(--text-sm);
    line-height: 16px;
  }
</style>
