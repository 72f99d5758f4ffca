<!-- The collections that a proposal changes, in the tree that they end up in. -->
<script lang="ts">
  import Revealed from "../diff/Revealed.svelte";
  import Tick from "../diff/Tick.svelte";
  import { ask } from "../lib/desk";
  import { Fetched } from "../lib/fetched.svelte";
  import { t } from "../lib/language";
  import Badge from "../primitives/Badge.svelte";
  import Icon from "../primitives/Icon.svelte";
  import type { LoadedReview } from "../review/review.svelte";

  /** Deeper than this, names would have no room. */
  const DEEPEST = 12;

  let { review }: { review: LoadedReview } = $props();
  const tree = new Fetched(() => ask("Tree", { id: review.id }));
  const revision = $derived(review.view.revision);
  const isOff = (row: number) =>
    review.pending ? !review.ticked[row] : review.view.statuses[row] === "declined";

  $effect(() => {
    if (revision >= 0) void tree.reload();
  });
</script>

{#if tree.value?.branches.length}
  <section data-testid="tree">
    <h3>{t("card-tree")}</h3>
    <ul>
      {#each tree.value.branches as branch, at (at)}
        {const { name, depth, rows, oldName, oldPlace, trashed, added, removed } = $derived(branch)}
        <li class={{ off: rows.every(isOff), trashed }} aria-level={depth + 1}>
          <Tick {review} {rows} {name} testid="tick-branch" />
          <span class="stem" style:--depth={Math.min(depth, DEEPEST)}></span>
          <Icon name="folder" size={14} />
          <div class="cluster">
            <bdi class="name"><Revealed text={name} /></bdi>
            {#if branch.isNew}<Badge tone="good">{t("card-new")}</Badge>{/if}
            {#if oldName !== null}
              <span class="aside">{t("card-renamed", { name: oldName })}</span>
            {/if}
            {#if oldPlace !== null}
              <span class="aside">
                {oldPlace ? t("card-moved", { place: oldPlace }) : t("card-moved-from-top")}
              </span>
            {/if}
            {#if trashed}
              <Badge tone="bad" icon="trash">{t("card-trashed")}</Badge>
            {:else if trashed === false}
              <Badge tone="good">{t("card-restored")}</Badge>
            {/if}
            <span class="cluster counts">
              {#if added}<span class="aside">{t("card-items-in", { n: added })}</span>{/if}
              {#if removed}<span class="aside">{t("card-items-out", { n: removed })}</span>{/if}
            </span>
          </div>
        </li>
      {/each}
    </ul>
    {#if tree.value.omitted}<p class="aside">{t("card-more", { n: tree.value.omitted })}</p>{/if}
  </section>
{/if}

<style>
  section {
    margin-top: 12px;
    padding-bottom: 6px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
  }
  h3 {
    margin-bottom: 6px;
    padding: 8px 12px;
    border-bottom: 1px solid var(--border);
    border-radius: var(--radius) var(--radius) 0 0;
    background: var(--surface-sunken);
  }
  ul {
    padding: 0;
    list-style: none;
  }
  li,
  p {
    display: flex;
    gap: 6px;
    padding: 0 12px;
  }
  li > :global(svg) {
    margin-top: 7px;
    color: var(--text-muted);
  }
  li > .cluster {
    flex: 1;
    row-gap: 0;
    padding: 3px 0;
  }
  /* One upright line for each collection above. */
  .stem {
    flex: none;
    width: calc(var(--depth) * 20px);
    background: linear-gradient(to right, var(--border-strong) 1px, transparent 1px) 13px 0 / 20px;
  }
  .name {
    padding: 1px 0;
    font-weight: 500;
    overflow-wrap: anywhere;
  }
  .off .name {
    color: var(--text-muted);
    font-weight: inherit;
  }
  .trashed:not(.off) .name {
    text-decoration: line-through;
  }
  .aside {
    color: var(--text-muted);
    font-size: var(--text-sm);
  }
  div > .aside + .aside::before {
    margin-inline-end: 8px;
    content: "·";
  }
  .counts {
    margin-inline-start: auto;
  }
</style>
