<!-- Fills a pane that has nothing to show. Its children are the next steps. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import Icon from "./Icon.svelte";
  import type { IconName } from "./icons";

  interface Props {
    icon: IconName;
    title: string;
    text: string;
    testid?: string;
    children?: Snippet;
  }

  let { icon, title, text, testid, children }: Props = $props();
</script>

<div class="pane" data-testid={testid}>
  <div class="content">
    <span class="mark"><Icon name={icon} size={22} /></span>
    <h2>{title}</h2>
    <p class="muted">{text}</p>
    {#if children}<div class="steps">{@render children()}</div>{/if}
  </div>
</div>

<style>
  .pane {
    display: flex;
    flex: 1;
    min-width: 0;
    padding: var(--gutter);
    overflow-y: auto;
  }
  .content {
    display: grid;
    justify-items: center;
    gap: 4px;
    width: min(420px, 100%);
    margin: auto;
    padding-bottom: 6vh;
    overflow-wrap: anywhere;
    text-align: center;
  }
  .mark {
    display: grid;
    place-items: center;
    width: 48px;
    height: 48px;
    margin-bottom: 12px;
    border: 1px solid var(--border);
    border-radius: 12px;
    background: var(--surface-sunken);
    color: var(--text-muted);
  }
  h2 {
    font-size: 15px;
  }
  .steps {
    display: grid;
    justify-items: center;
    gap: 12px;
    width: 100%;
    margin-top: 16px;
  }
</style>
