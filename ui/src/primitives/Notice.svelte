<!-- Something to know, with the next step and any buttons for it. A `Failure` spreads into it. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import Icon from "./Icon.svelte";
  import { toneIcons, type Tone } from "./tone";

  interface Props {
    tone: Tone;
    message: string;
    hint?: string;
    code?: string;
    testid?: string;
    children?: Snippet;
  }

  let { tone, message, hint, code, testid, children }: Props = $props();
</script>

<div
  class="notice"
  data-tone={tone}
  data-testid={testid}
  data-code={code}
  role={tone === "bad" ? "alert" : "status"}
>
  <Icon name={toneIcons[tone]} />
  <div class="text">
    <p class="message">{message}</p>
    {#if hint}<p>{hint}</p>{/if}
  </div>
  {#if children}<div class="cluster">{@render children()}</div>{/if}
</div>

<style>
  .notice {
    display: flex;
    align-items: start;
    gap: 8px;
    padding: 8px 12px;
    border: 1px solid color-mix(in srgb, var(--tone) 22%, transparent);
    border-radius: var(--radius);
    background: var(--tone-tint);
    text-align: start;
  }
  .notice > :global(svg) {
    margin-top: 2px;
    color: var(--tone);
  }
  .text {
    flex: 1;
    min-width: 0;
    overflow-wrap: anywhere;
  }
  .message {
    font-weight: 500;
  }
  .cluster {
    margin: -2px -4px -2px 0;
  }
</style>
