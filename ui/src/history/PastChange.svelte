<!-- One row of a timeline, with its change marked in place. -->
<script lang="ts">
  import Inline from "../diff/Inline.svelte";
  import type { TimelineChange } from "../lib/bindings";
  import { t } from "../lib/language";

  let { change }: { change: TimelineChange } = $props();
</script>

<dt class="muted">{change.label}</dt>
<dd>
  <Inline row={{ ...change, shape: "text" }} />
  {#if change.edited}<span class="remark muted">{t("history-edited")}</span>{/if}
</dd>

<style>
  dt {
    font-size: var(--text-sm);
  }
  dd {
    min-width: 0;
    overflow-wrap: anywhere;
  }
  dd :global(:is(ins:not(.recased), del)) {
    padding: 0 2px;
  }
  dd :global(del) {
    text-decoration: line-through;
  }
  .remark {
    margin-inline-start: 4px;
    font-size: var(--text-sm);
    white-space: nowrap;
  }
</style>
