<!-- A command or path, with a button that copies it. -->
<script lang="ts">
  import CopyButton from "./CopyButton.svelte";

  let { text }: { text: string } = $props();
</script>

<div>
  <code dir="ltr">{text}</code>
  <CopyButton {text} />
</div>

<style>
  div {
    display: flex;
    align-items: center;
    gap: 8px;
    width: 100%;
    padding: 3px 3px 3px 10px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface-sunken);
  }
  code {
    flex: 1;
    overflow-wrap: anywhere;
    text-align: start;
  }
</style>
