<!-- Below the list: chooses entries, and offers their undo as one review. -->
<script lang="ts">
  import { inbox } from "../inbox/queue.svelte";
  import { ask } from "../lib/desk";
  import { t } from "../lib/language";
  import { Activity } from "../lib/notices.svelte";
  import Button from "../primitives/Button.svelte";
  import { listing } from "./listing.svelte";

  const activity = new Activity();
  const { agent, since, task } = $derived(listing.filters);
  const isNarrowed = $derived(
    !!(agent ?? since ?? task) && !!listing.page.value?.entries.some(({ stands }) => stands),
  );

  async function undo() {
    const ids = [...(listing.picked ?? [])];
    if (!ids.length) return;
    const id = await ask("Undo", { ids, rows: [] });
    listing.picked = undefined;
    await inbox.show(id);
  }
</script>

{#if listing.picked}
  {const n = $derived(listing.picked.size)}
  <div class="bar" data-testid="history-undo-bar">
    <div class="cluster">
      <span role="status">{t("history-picked-count", { n })}</span>
      <button
        class="link"
        data-testid="history-pick-all"
        onclick={() => activity.run(() => listing.pickAll())}
      >
        {t("history-pick-all")}
      </button>
    </div>
    <Button
      variant="primary"
      icon="undo"
      disabled={!n || activity.busy}
      data-testid="history-undo"
      onclick={() => activity.run(undo)}
    >
      {t("history-undo-picked")}
    </Button>
  </div>
{:else if isNarrowed}
  <div class="bar">
    <Button
      icon="undo"
      disabled={activity.busy}
      data-testid="history-undo-all"
      onclick={() => activity.run(() => listing.pickAll().then(undo))}
    >
      {t("history-undo-all")}
    </Button>
  </div>
{/if}

<style>
  .bar {
    display: grid;
    flex: none;
    gap: 8px;
    margin-top: auto;
    padding: 12px;
    border-top: 1px solid var(--border);
  }
  .cluster {
    justify-content: space-between;
    font-size: var(--text-sm);
  }
</style>
