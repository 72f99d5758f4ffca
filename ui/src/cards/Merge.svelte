<!-- The copies side by side. The researcher chooses which is kept, and each value that differs. -->
<script lang="ts">
  import Disclosure from "../diff/Disclosure.svelte";
  import ShowInZotero from "../diff/ShowInZotero.svelte";
  import TimelineButton from "../history/TimelineButton.svelte";
  import type { MergeView } from "../lib/bindings";
  import { t } from "../lib/language";
  import { keyboardScroll } from "../lib/scroll";
  import { dateOnly } from "../lib/time";
  import Badge from "../primitives/Badge.svelte";
  import Clamped from "./Clamped.svelte";
  import Gains from "./Gains.svelte";
  import Option from "./Option.svelte";
  import "./sheet.css";

  interface Props {
    merge: MergeView;
    /** The proposal that it is part of, and the paper's title. */
    proposal: string;
    title: string;
    /** Without a field, the copy becomes the keeper. */
    onchoose: (copy: number, field: string | null) => Promise<void>;
  }

  let { merge, proposal, title, onchoose }: Props = $props();
  const id = $props.id();
  const differing = $derived(merge.fields.filter(({ differs }) => differs));
  const same = $derived(merge.fields.filter(({ differs }) => !differs));
  const typesDiffer = $derived(merge.copies.some(({ kind }) => kind !== merge.copies[0]?.kind));
</script>

<div
  class={["wide", { few: merge.copies.length <= 3 }]}
  data-testid="merge"
  {@attach keyboardScroll}
>
  <div class="sheet" style:--columns={merge.copies.length}>
    <div class="sheet-row copies" role="radiogroup" aria-labelledby="{id}-keeper">
      <span class="sheet-label" id="{id}-keeper">{t("card-keeper")}</span>
      {#each merge.copies as { item, kind, added, children }, copy (item)}
        {const kept = $derived(copy === merge.keeper)}
        <div class="copy">
          <Option
            name="{id}-keeper"
            chosen={kept}
            free={merge.canChooseKeeper}
            testid="keep-copy-{copy}"
            onchoose={() => onchoose(copy, null)}
          >
            <span class="cluster">
              <strong>{t("card-copy", { n: copy + 1 })}</strong>
              {#if kept}
                <Badge tone="accent" bare>{t("card-kept")}</Badge>
              {:else}
                <Badge icon="trash" bare>{t("card-trashed")}</Badge>
              {/if}
            </span>
            <span class="about muted">
              {#if typesDiffer}<span>{kind}</span>{/if}
              {#if added}<span>{t("card-added", { date: dateOnly(added) })}</span>{/if}
              <span>{t("card-children", { n: children })}</span>
            </span>
          </Option>
          <div class="show">
            <TimelineButton card={{ item, title, byline: "" }} {proposal} /><ShowInZotero {item} />
          </div>
        </div>
      {/each}
    </div>
    {#each differing as { name, label, values, source, result, identifier }, at (name ?? at)}
      <div class="sheet-row" role="radiogroup" aria-labelledby="{id}-{at}" data-field={name}>
        <span class="sheet-label" id="{id}-{at}">{label}</span>
        {#each values as text, copy (copy)}
          <Option
            name="{id}-{at}"
            chosen={name !== null && copy === source}
            free={name !== null && merge.canChooseValues}
            testid="take-{name}-{copy}"
            onchoose={() => onchoose(copy, name)}
          >
            <Clamped {text} mono={identifier} />
          </Option>
        {/each}
        {#if name === null}
          <p class="result muted">{t("card-no-place")}</p>
        {:else if source === null}
          <div class="result own">
            <span class="muted">{t("card-result")}</span><Clamped text={result} mono={identifier} />
          </div>
        {/if}
      </div>
    {/each}
  </div>
</div>
{#if merge.canChooseValues && !merge.canChooseKeeper}
  <p class="about muted">{t("card-keeper-fixed")}</p>
{/if}
{#if same.length}
  <div class="same">
    <Disclosure label={t("card-same-fields", { n: same.length })}>
      <dl class="sheet">
        {#each same as { label, result, identifier }, at (at)}
          <div class="sheet-row">
            <dt class="sheet-label">{label}</dt>
            <dd class="sheet-cell"><Clamped text={result} mono={identifier} /></dd>
          </div>
        {/each}
      </dl>
    </Disclosure>
  </div>
{/if}
<Gains gains={merge.gains} />

<style>
  .wide {
    overflow-x: auto;
  }
  /* Where the columns need no scrolling, their headings stay in view below the card's pinned head. */
  @media (min-width: 1100px) and (min-height: 600px) {
    .few {
      overflow-x: visible;
    }
    .few .copies {
      position: sticky;
      top: 52px;
      z-index: 1;
      margin-block: -6px 3px;
      padding-top: 6px;
      border-bottom: 1px solid var(--border);
      background: var(--surface);
    }
    .few .sheet-row:not(.copies) :global(input) {
      scroll-margin-top: 160px;
    }
  }
  .copy {
    position: relative;
    display: grid;
    margin-bottom: 6px;
  }
  .copy .cluster {
    row-gap: 0;
    padding-inline-end: 42px;
  }
  .show {
    position: absolute;
    display: flex;
    inset-block-start: 3px;
    inset-inline-end: 3px;
  }
  .about {
    display: grid;
    line-height: 18px;
    font-size: var(--text-sm);
  }
  .result {
    grid-column: 2 / -1;
    padding: 4px 8px;
    font-size: var(--text-sm);
  }
  .own {
    border-radius: var(--radius-sm);
    background: var(--accent-tint);
  }
  .same {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 4px;
  }
</style>
