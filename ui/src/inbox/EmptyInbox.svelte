<!-- An Inbox with nothing in it gives the next step: reach Zotero, or set up an agent. -->
<script lang="ts">
  import { app } from "../frame/app.svelte";
  import { words as shared } from "../lib/words";
  import Button from "../primitives/Button.svelte";
  import CopyText from "../primitives/CopyText.svelte";
  import EmptyState from "../primitives/EmptyState.svelte";
  import Notice from "../primitives/Notice.svelte";
  import { words } from "./words";

  const state = $derived(app.overview?.connection.state);
  const openConnections = () => app.go("connections");
</script>

{#if state?.kind === "failed"}
  <EmptyState icon="plug" title={words.offline} text={words.offlineText} testid="inbox-offline">
    <Notice tone="warn" {...state.error} />
    <div class="cluster">
      <Button onclick={app.testConnection}>{shared.retry}</Button>
      <Button variant="primary" onclick={openConnections}>{words.openConnections}</Button>
    </div>
    {#if !app.overview?.demo}
      <div class="demo">
        <p class="muted">{words.tryDemo}</p>
        <CopyText text="carrel demo" />
      </div>
    {/if}
  </EmptyState>
{:else}
  <EmptyState icon="inbox" title={words.empty} text={words.emptyText} testid="inbox-empty">
    <Button onclick={openConnections}>{words.setUpAgent}</Button>
  </EmptyState>
{/if}

<style>
  .demo {
    display: grid;
    gap: 8px;
    margin-top: 20px;
  }
</style>
