<!-- A value of a record. A long one shows its start until it is asked for. -->
<script lang="ts">
  import Revealed from "../diff/Revealed.svelte";
  import { t } from "../lib/language";

  const LONG = 320;

  let { text, mono = false }: { text: string; mono?: boolean } = $props();
  let whole = $state(false);
  const start = $derived([...text.slice(0, 2 * LONG)].slice(0, LONG).join(""));
  const isCut = $derived(!whole && start.length < text.length);
</script>

{#if text}
  <!-- prettier-ignore -->
  <span class={["text", { mono }]} dir="auto"><Revealed text={isCut ? start : text} />{#if isCut}… <button class="link" onclick={() => (whole = true)}>{t("card-show-all")}</button>{/if}</span>
{:else}
  <span class="empty muted">{t("diff-empty")}</span>
{/if}

<style>
  .text {
    display: block;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
  .empty:lang(en) {
    font-style: italic;
  }
</style>
