<!-- One copy's side of a choice. It shows what the desk has taken, not what was clicked. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    name: string;
    chosen: boolean;
    free: boolean;
    testid: string;
    onchoose: () => Promise<void>;
    children: Snippet;
  }

  let { name, chosen, free, testid, onchoose, children }: Props = $props();

  function onclick(event: MouseEvent) {
    event.preventDefault();
    if (!chosen) void onchoose();
  }
</script>

<label class={["sheet-cell", { chosen, free }]} data-testid={testid}>
  <input type="radio" {name} checked={chosen} disabled={!free} {onclick} />
  <span>{@render children()}</span>
</label>

<style>
  label {
    display: flex;
    gap: 8px;
    color: var(--text-muted);
    box-shadow: inset 0 0 0 1px var(--border);
  }
  span {
    flex: 1;
    min-width: 0;
  }
  .free {
    cursor: pointer;
  }
  .free:not(.chosen):hover {
    background: var(--surface-hover);
  }
  .chosen {
    background: var(--accent-tint);
    color: var(--text);
    box-shadow: none;
  }
  input {
    flex: none;
    width: 14px;
    height: 14px;
    margin: 3px 0 0;
    border: 1px solid var(--border-control);
    border-radius: 50%;
    appearance: none;
    background: var(--surface);
    cursor: inherit;
  }
  .chosen input {
    border: 4px solid var(--accent);
    background: var(--text-on-accent);
  }
  label:not(.free, .chosen) input {
    visibility: hidden;
  }
</style>
