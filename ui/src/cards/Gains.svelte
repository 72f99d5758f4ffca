<!-- What a merge's keeper gets beside its fields. -->
<script lang="ts">
  import type { Gains } from "../lib/bindings";
  import { t } from "../lib/language";
  import { dateOnly } from "../lib/time";
  import type { IconName } from "../primitives/icons";
  import Pill from "./Pill.svelte";

  let { gains }: { gains: Gains } = $props();
  const kinds = $derived<[IconName, string, string[]][]>([
    ["file", t("card-attachment"), gains.attachments],
    ["edit", "", gains.annotations ? [t("card-annotations", { n: gains.annotations })] : []],
    ["note", t("card-note"), gains.notes],
    ["tag", t("card-tag"), gains.tags],
    ["folder", t("card-collection"), gains.collections],
    ["link", t("card-related"), gains.related],
    ["history", "", gains.added ? [t("card-earlier-date", { date: dateOnly(gains.added) })] : []],
  ]);
</script>

<dl class="sheet" data-testid="gains">
  {#if kinds.some(([, , names]) => names.length)}
    <div class="sheet-row">
      <dt class="sheet-label">{t("card-gains")}</dt>
      <dd class="sheet-pills">
        {#each kinds as [icon, kind, names] (icon)}
          {#each names as name, at (at)}<Pill {icon} {kind} {name} side="added" />{/each}
        {/each}
      </dd>
    </div>
  {/if}
  {#if gains.twins.length}
    <div class="sheet-row">
      <dt class="sheet-label">{t("card-twins")}</dt>
      <dd class="sheet-pills">
        {#each gains.twins as name, at (at)}
          <Pill icon="trash" kind={t("card-attachment")} {name} />
        {/each}
        <span class="muted">{t("card-twins-help")}</span>
      </dd>
    </div>
  {/if}
</dl>

<style>
  dl:not(:has(div)) {
    display: none;
  }
  span {
    font-size: var(--text-sm);
  }
</style>
