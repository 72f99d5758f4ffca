<!-- The next step towards a paired Carrel Bridge. It moves on as Zotero does. -->
<script lang="ts">
  import { app } from "../frame/app.svelte";
  import type { BridgeView } from "../lib/bindings";
  import { ask } from "../lib/desk";
  import { sentences, t } from "../lib/language";
  import { Activity } from "../lib/notices.svelte";
  import Button from "../primitives/Button.svelte";
  import CopyButton from "../primitives/CopyButton.svelte";
  import Notice from "../primitives/Notice.svelte";
  import InstallSteps from "./InstallSteps.svelte";

  let { id, bridge }: { id: string; bridge: BridgeView } = $props();
  const { state: addon, notKept } = $derived(bridge);
  let reinstalling = $state(false);
  const testing = new Activity();
  const retry = () => testing.run(() => ask("TestConnection", { id }));
</script>

{#if addon.kind === "absent"}
  <InstallSteps />
{:else if addon.kind === "unpaired"}
  {#if addon.pairedElsewhere}
    <Notice
      tone="warn"
      testid="paired-elsewhere"
      message={t("bridge-elsewhere")}
      hint={t("bridge-elsewhere-hint")}
    />
  {/if}
  <div class="pairing">
    <div class="box">
      <p class="code" dir="ltr" translate="no" data-testid="pairing-code">{addon.code}</p>
      <CopyButton text={addon.code} />
    </div>
    <div class="how">
      <p>{t("bridge-type-code")}</p>
      <p class="muted">{t("bridge-type-code-help")}</p>
    </div>
  </div>
{:else if addon.kind === "closed"}
  <Notice
    tone={addon.zoteroIsOpen ? "warn" : "neutral"}
    testid="bridge-closed"
    message={addon.zoteroIsOpen ? t("bridge-off") : t("bridge-closed")}
    hint={addon.zoteroIsOpen ? t("bridge-off-hint") : t("bridge-closed-hint")}
  />
  {#if reinstalling}
    <InstallSteps />
  {:else}
    <div class="cluster">
      <Button data-testid="reinstall-bridge" onclick={() => (reinstalling = true)}>
        {t("bridge-reinstall")}
      </Button>
    </div>
  {/if}
{:else if addon.kind === "outdated"}
  <Notice tone="warn" testid="bridge-failure" {...addon.error} hint={t("bridge-update-hint")} />
  <InstallSteps />
{:else if addon.kind === "failed"}
  <Notice tone="bad" testid="bridge-failure" {...addon.error}>
    <Button aria-busy={testing.busy} onclick={retry}>{t("retry")}</Button>
  </Notice>
{:else if addon.updatable && !app.overview?.demo}
  <Notice tone="neutral" message={t("bridge-updatable")} hint={t("bridge-update-hint")} />
  <InstallSteps />
{/if}

{#if notKept && (addon.kind === "unpaired" || addon.kind === "paired")}
  <Notice
    tone="warn"
    testid="pairing-not-kept"
    code={notKept.code}
    message={t("bridge-not-kept")}
    hint={sentences([notKept.message, notKept.hint])}
  >
    <Button aria-busy={testing.busy} onclick={retry}>{t("retry")}</Button>
  </Notice>
{/if}

<style>
  .pairing {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 12px 20px;
  }
  .box {
    display: flex;
    align-items: center;
    gap: 10px;
    padding: 14px 12px 14px 20px;
    border-radius: var(--radius);
    background: var(--accent-tint);
  }
  .code {
    color: var(--accent-text);
    font-family: var(--font-mono);
    font-size: 26px;
    font-weight: 600;
    letter-spacing: 0.08em;
    line-height: 32px;
    white-space: nowrap;
    user-select: all;
  }
  .how {
    display: grid;
    flex: 1 1 220px;
    gap: 2px;
  }
</style>
