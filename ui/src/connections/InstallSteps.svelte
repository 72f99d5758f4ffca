<!-- Saves Carrel Bridge, and shows where it goes in Zotero. -->
<script lang="ts">
  import { ask } from "../lib/desk";
  import { t } from "../lib/language";
  import { Activity, announce } from "../lib/notices.svelte";
  import Button from "../primitives/Button.svelte";
  import CopyText from "../primitives/CopyText.svelte";
  import InstallPicture from "./InstallPicture.svelte";

  let saved = $state<string>();
  const saving = new Activity();

  const save = () =>
    saving.run(async () => {
      const path = await ask("SaveAddon", {});
      if (path === null) return;
      saved = path;
      announce(t("bridge-saved"));
    });
</script>

<div class="install" data-testid="install-bridge">
  <ol>
    <li>
      <div class="step">
        <p>{saved ? t("bridge-saved") : t("bridge-step-save")}</p>
        {#if saved}<CopyText text={saved} />{/if}
        <Button
          variant={saved ? "plain" : "primary"}
          icon="download"
          aria-busy={saving.busy}
          data-testid="save-addon"
          onclick={save}
        >
          {saved ? t("bridge-save-again") : t("bridge-save")}
        </Button>
      </div>
    </li>
    <li>{t("bridge-step-open")}</li>
    <li>{t("bridge-step-install")}</li>
  </ol>
  <div class="picture"><InstallPicture /></div>
</div>

<style>
  .install {
    display: flex;
    flex-wrap: wrap;
    gap: 12px 20px;
  }
  ol {
    flex: 1 1 220px;
    min-width: 0;
    padding-inline-start: 18px;
    list-style: decimal;
  }
  li + li {
    margin-top: 10px;
  }
  li::marker {
    color: var(--text-muted);
  }
  .step {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    justify-items: start;
    gap: 6px;
  }
  .picture {
    flex: 0 1 300px;
  }
</style>
