<!-- The few papers that a search comes down to. Each leads to its timeline. -->
<script lang="ts">
  import { t } from "../lib/language";
  import Icon from "../primitives/Icon.svelte";
  import { listing } from "./listing.svelte";
  import { timelineOf } from "./paper.svelte";

  const papers = $derived(listing.filters.text ? (listing.papers.value ?? []) : []);
</script>

{#if papers.length}
  <section aria-label={t("history-papers")}>
    <div class="heading muted" aria-hidden="true">{t("history-papers")}</div>
    {#each papers as found (found.paper.proposal + found.paper.item)}
      <button data-testid="history-paper" onclick={() => (timelineOf.paper = found)}>
        <Icon name="history" size={14} />
        <span class="words">
          <bdi class="title truncate" title={found.title}>{found.title}</bdi>
          <bdi class="byline truncate muted">{found.byline}</bdi>
        </span>
        <Icon name="right" size={14} />
      </button>
    {/each}
  </section>
{/if}

<style>
  section {
    flex: none;
    padding: 0 8px 8px;
    border-bottom: 1px solid var(--border);
  }
  .heading {
    padding: 12px 8px 4px;
    font-size: var(--text-sm);
    font-weight: 500;
  }
  button {
    display: flex;
    align-items: center;
    gap: 8px;
    width: 100%;
    padding: 6px 8px;
    border-radius: var(--radius);
    cursor: pointer;
  }
  button:hover {
    background: var(--surface-hover);
  }
  button > :global(svg) {
    color: var(--text-muted);
  }
  .words {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr);
  }
  .title {
    font-weight: 500;
  }
  .byline {
    font-size: var(--text-sm);
  }
</style>
