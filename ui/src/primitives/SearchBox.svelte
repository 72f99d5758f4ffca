<script lang="ts">
  import Icon from "./Icon.svelte";

  let {
    label,
    value = $bindable(),
    testid,
  }: { label: string; value: string; testid?: string } = $props();
  let input: HTMLInputElement;

  export function focus() {
    input.select();
    input.focus();
  }
</script>

<div>
  <Icon name="search" size={14} />
  <input
    class="control"
    type="text"
    role="searchbox"
    dir="auto"
    spellcheck="false"
    aria-label={label}
    placeholder={label}
    data-testid={testid}
    bind:this={input}
    bind:value
  />
</div>

<style>
  div {
    position: relative;
    min-width: 0;
  }
  div > :global(svg) {
    position: absolute;
    inset-block-start: 7px;
    inset-inline-start: 8px;
    color: var(--text-muted);
  }
  input {
    padding-left: 28px;
  }
</style>
