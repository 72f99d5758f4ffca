<!-- A new item's record, and beside it the item that it is likely to duplicate. -->
<script lang="ts">
  import ShowInZotero from "../diff/ShowInZotero.svelte";
  import type { NewItemView } from "../lib/bindings";
  import { t } from "../lib/language";
  import Clamped from "./Clamped.svelte";
  import Pill from "./Pill.svelte";
  import "./sheet.css";

  let { record }: { record: NewItemView } = $props();
  const { like, fields, tags, collections } = $derived(record);
</script>

<dl class={["sheet", { alone: !like }]} style:--columns={like ? 2 : 1} data-testid="new-item">
  {#if like}
    <div class="sheet-row">
      <dt class="sheet-label"><span class="spoken">{t("card-record")}</span></dt>
      <dd class="sheet-cell"><strong>{t("card-new")}</strong></dd>
      <dd class="sheet-cell like" data-testid="like">
        <strong>{like.item ? t("card-in-library") : t("card-in-proposal")}</strong>
        {#if like.item}<ShowInZotero item={like.item} />{/if}
      </dd>
    </div>
  {/if}
  {#each fields as { label, value, other, identifier }, at (at)}
    <div class="sheet-row">
      <dt class="sheet-label">{label}</dt>
      <dd class={["sheet-cell", like && value && (value === other ? "plain" : "added")]}>
        <Clamped text={value} mono={identifier} />
      </dd>
      {#if like}
        <dd class={["sheet-cell", other && "plain"]}><Clamped text={other} mono={identifier} /></dd>
      {/if}
    </div>
  {/each}
  {#if collections.length || tags.length}
    <div class="sheet-row">
      <dt class="sheet-label">{t("card-filed")}</dt>
      <dd class="sheet-pills">
        {#each collections as name, at (at)}
          <Pill icon="folder" kind={t("card-collection")} {name} />
        {/each}
        {#each tags as name (name)}<Pill icon="tag" kind={t("card-tag")} {name} />{/each}
      </dd>
    </div>
  {/if}
</dl>

<style>
  .alone {
    --line-padding: 1px;
    row-gap: 0;
    margin-top: 3px;
  }
  .alone .sheet-cell {
    padding-inline: 0;
  }
  .like {
    display: flex;
    align-items: center;
    justify-content: space-between;
    padding-block: 0;
  }
</style>
