<!-- Above a proposal's changes: its search, and the choice between its summary and its cards. -->
<script lang="ts">
  import { t } from "../lib/language";
  import Button from "../primitives/Button.svelte";
  import SearchBox from "../primitives/SearchBox.svelte";
  import type { Lens } from "./lens.svelte";

  interface Props {
    lens: Lens;
    onurgent: () => void;
    onswitch: () => void;
  }

  let { lens, onurgent, onswitch }: Props = $props();
  const { review, only } = $derived(lens);
</script>

<div class="cluster tools" data-tools={review.id}>
  <div class="search">
    <SearchBox
      label={t("diff-search")}
      testid="search-rows"
      bind:value={() => lens.query, (text) => lens.search(text)}
    />
  </div>
  <span class="state muted" role="status" data-testid="rows-shown">
    {#if only}
      {t("diff-showing", { shown: only.size, n: review.view.statuses.length })}
      {#if review.pending}{t("diff-hidden-apply")}{/if}
      <button class="link" data-testid="show-all-rows" onclick={() => lens.pointAt()}>
        {t("diff-show-all")}
      </button>
    {:else if lens.asCards && review.pending && review.urgent.size}
      <button class="link" data-testid="next-flagged" onclick={onurgent}>
        {t("diff-flagged", { n: review.urgent.size })}
      </button>
    {/if}
  </span>
  {#if review.kinds.length && !lens.pointed}
    <Button
      size="small"
      variant="quiet"
      icon={lens.asCards ? "task" : "stack"}
      data-testid="switch-form"
      onclick={onswitch}
    >
      {lens.asCards ? t("diff-as-summary") : t("diff-as-cards")}
    </Button>
  {/if}
</div>

<style>
  .tools {
    gap: 4px 12px;
    padding-top: 12px;
  }
  .search {
    flex: 0 1 220px;
  }
  .state {
    flex: 1;
    font-size: var(--text-sm);
  }
</style>
