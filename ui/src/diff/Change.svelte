<!-- What one row changes, drawn to suit its shape. -->
<script lang="ts">
  import Names from "../cards/Names.svelte";
  import NewItem from "../cards/NewItem.svelte";
  import type { RowView } from "../lib/bindings";
  import { t } from "../lib/language";
  import { keyboardScroll } from "../lib/scroll";
  import Facts from "../primitives/Facts.svelte";
  import Icon from "../primitives/Icon.svelte";
  import type { LoadedReview } from "../review/review.svelte";
  import Chip from "./Chip.svelte";
  import Comparison from "./Comparison.svelte";
  import Disclosure from "./Disclosure.svelte";
  import Prose from "./Prose.svelte";
  import Revealed from "./Revealed.svelte";
  import { textOf } from "./text";
  import Value from "./Value.svelte";

  let { review, row }: { review: LoadedReview; row: RowView } = $props();
  const unchanged = $derived(review.view.statuses[row.id] === "unchanged");
  /** An operation's summary already heads its card. */
  const repeated = $derived(row.raw !== null && textOf(row.after) === row.card.title);
</script>

{#snippet facts()}
  <div class="facts">
    <Facts facts={row.facts}>
      {#snippet value(text)}<Revealed {text} />{/snippet}
    </Facts>
  </div>
{/snippet}

{#if row.picture?.kind === "creators"}
  <Names names={row.picture.names} />
{:else if row.picture}
  <NewItem record={row.picture} />
{:else if row.shape === "chip"}
  <Chip {row} {unchanged} />
{:else if row.shape === "trash" && !unchanged && !row.was && !row.actual}
  <p class="trash" data-testid="to-trash">
    <Icon name="trash" size={14} />{review.view.statuses[row.id] === "verified"
      ? t("diff-trashed")
      : t("diff-to-trash")}
  </p>
{:else if row.shape === "facts" && !row.actual}
  {#if !repeated}
    <Value value={row.after} side={unchanged ? "plain" : "new"} caption={t("diff-proposed")} />
  {/if}
{:else if row.prose !== null}
  {#if row.was}<Value value={row.was} side="plain" caption={t("diff-was")} captioned />{/if}
  {#if row.before.state !== "known"}
    <Value value={row.before} side="old" caption={t("diff-before")} captioned />
  {/if}
  <Prose html={row.prose} />
  {#if row.actual}<Value value={row.actual} side="old" caption={t("diff-actual")} captioned />{/if}
{:else}
  <Comparison {row} {unchanged} mono={row.identifier || review.isNote(row.id)} />
{/if}

{#if review.isNote(row.id)}
  <button class="link" data-testid="show-source" onclick={() => review.toggleSource(row.id)}>
    {review.sources.has(row.id) ? t("diff-show-prose") : t("diff-show-source")}
  </button>
{/if}
<!-- The facts of a new thing are the change itself, so they are never behind a click. -->
{#if row.facts.length && row.shape === "facts"}
  {@render facts()}
{:else if row.facts.length}
  <Disclosure label={t("diff-details")} children={facts} />
{/if}
{#if row.raw && review.view.statuses[row.id] !== "blocked"}
  <!-- Where the request is all there is to judge, it starts open. -->
  <Disclosure label={t("diff-raw")} open={!row.facts.length}>
    <pre dir="ltr" {@attach keyboardScroll}><Revealed text={row.raw} /></pre>
  </Disclosure>
{/if}

<style>
  button {
    justify-self: start;
    font-size: var(--text-sm);
  }
  .trash {
    display: flex;
    align-items: center;
    gap: 6px;
    padding: 4px 8px;
    border-radius: var(--radius-sm);
    background: var(--diff-remove);
    color: var(--bad);
    font-weight: 500;
  }
  .facts {
    padding: 2px 8px;
    font-size: var(--text-sm);
  }
  pre {
    max-height: 320px;
    padding: 8px;
    border-radius: var(--radius-sm);
    overflow-y: auto;
    background: var(--surface-sunken);
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
