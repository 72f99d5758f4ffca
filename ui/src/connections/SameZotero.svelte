<!-- Whether both Bridges are in one Zotero: the question, the answer, and the way to change it. -->
<script lang="ts">
  import { app } from "../frame/app.svelte";
  import type { Sameness } from "../lib/bindings";
  import { ask } from "../lib/desk";
  import { t } from "../lib/language";
  import { Activity } from "../lib/notices.svelte";
  import Button from "../primitives/Button.svelte";
  import Notice from "../primitives/Notice.svelte";

  let { sameness }: { sameness: Sameness } = $props();
  const telling = new Activity();
  const tell = (same: boolean) => telling.run(() => ask("TellSameZotero", { same }));
</script>

{#if sameness === "in_doubt"}
  <Notice tone="warn" testid="same-zotero" message={t("same-ask")} hint={t("same-ask-hint")}>
    <Button data-testid="same-zotero-no" onclick={() => tell(false)}>{t("same-no")}</Button>
    <Button data-testid="same-zotero-yes" onclick={() => tell(true)}>{t("same-yes")}</Button>
  </Notice>
{:else if sameness === "different"}
  <Notice tone="warn" testid="other-zotero" message={t("same-not")} hint={t("same-not-hint")} />
{:else if sameness === "told_different"}
  <Notice tone="neutral" testid="other-zotero" message={t("same-told")} hint={t("same-not-hint")}>
    <Button data-testid="same-zotero-yes" onclick={() => tell(true)}>{t("same-yes")}</Button>
  </Notice>
{:else}
  <p class="muted">
    {t("connections-both")}
    {#if !app.overview?.demo}<button
        class="link"
        data-testid="same-zotero-no"
        onclick={() => tell(false)}
      >
        {t("same-deny")}
      </button>{/if}
  </p>
{/if}
