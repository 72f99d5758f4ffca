<!-- One step of the guide. Its children are the ways to take it, and go once it is done. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { number as format, t } from "../lib/language";
  import Icon from "../primitives/Icon.svelte";

  interface Props {
    number: number;
    title: string;
    text: string;
    done: boolean;
    /** The steps before it are done. */
    current: boolean;
    children: Snippet;
  }

  let { number, title, text, done, current, children }: Props = $props();
</script>

<li
  data-testid="guide-step-{number}"
  data-done={done}
  aria-current={current && !done ? "step" : undefined}
>
  <span class="mark" data-tone={done ? "good" : "neutral"}>
    {#if done}
      <Icon name="check" size={14} /><span class="spoken">{t("guide-done")}</span>
    {:else}
      {format(number)}
    {/if}
  </span>
  <div class="body">
    <div>
      <h3>{title}</h3>
      <p class="muted">{text}</p>
    </div>
    {#if !done}{@render children()}{/if}
  </div>
</li>

<style>
  li {
    display: flex;
    gap: 14px;
    padding: 16px;
  }
  li:not(:first-child) {
    border-top: 1px solid var(--border);
  }
  .mark {
    --stroke: 2;
    display: grid;
    flex: none;
    place-items: center;
    width: 24px;
    height: 24px;
    margin-top: -2px;
    border-radius: 50%;
    background: var(--tone-tint);
    color: var(--tone);
    font-size: var(--text-sm);
    font-weight: 600;
  }
  [aria-current] .mark {
    background: var(--accent);
    color: var(--text-on-accent);
  }
  .body {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr);
    gap: 12px;
    min-width: 0;
  }
</style>
