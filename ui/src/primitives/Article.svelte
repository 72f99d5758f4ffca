<!-- The selected entry of a list: its title, what is known of it, and sections below. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { keyboardScroll } from "../lib/scroll";

  interface Props {
    title: string;
    testid: string;
    /** What has to be known before the title. */
    lead?: Snippet;
    facts?: Snippet;
    children: Snippet;
  }

  let { title, testid, lead, facts, children }: Props = $props();
</script>

<div class="scroll" data-testid={testid} {@attach keyboardScroll}>
  <article>
    {@render lead?.()}
    <header>
      <h2 dir="auto" {title}>{title}</h2>
      {#if facts}<div class="cluster muted">{@render facts()}</div>{/if}
    </header>
    {@render children()}
  </article>
</div>

<style>
  .scroll {
    outline-offset: -2px;
    overflow-y: auto;
  }
  article,
  header {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 16px;
  }
  article {
    container-type: inline-size;
    max-width: var(--measure);
    margin: auto;
    padding: 20px var(--gutter) 32px;
  }
  header {
    gap: 6px;
  }
  h2 {
    display: -webkit-box;
    overflow: hidden;
    font-size: var(--text-title);
    letter-spacing: -0.01em;
    line-height: 26px;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 4;
    line-clamp: 4;
  }
  .cluster {
    gap: 4px 12px;
  }
</style>
