<!-- The guide's first step. It follows the Zotero on this computer, whichever connection is in use. -->
<script lang="ts">
  import BridgeSetup from "../connections/BridgeSetup.svelte";
  import { followConnections } from "../connections/connections";
  import SameZotero from "../connections/SameZotero.svelte";
  import { unexplained } from "../connections/status";
  import { app } from "../frame/app.svelte";
  import { ask } from "../lib/desk";
  import { t } from "../lib/language";
  import { Activity } from "../lib/notices.svelte";
  import Button from "../primitives/Button.svelte";
  import Notice from "../primitives/Notice.svelte";
  import Step from "./Step.svelte";

  const connections = followConnections();
  const local = $derived(connections.value?.connections.find(({ automatic }) => automatic));
  const active = $derived(app.overview?.connection);
  const addon = $derived(local?.bridge?.state);
  const found = $derived(active?.state.kind === "connected");
  /** With Zotero Agents it is connected already, but the researcher has begun to pair. */
  const pairing = $derived(addon?.kind === "unpaired" && !addon.pairedElsewhere);
  const inDoubt = $derived(local?.bridge?.sameness === "in_doubt");
  const failure = $derived(active && unexplained(active));
  const [opening, switching] = [new Activity(), new Activity()];

  const text = $derived.by(() => {
    if (addon?.kind === "unpaired" && (pairing || !found)) return t("guide-zotero-pair");
    if (!found) return addon?.kind === "absent" ? t("guide-zotero-text") : t("guide-zotero-wait");
    const alone = active?.automatic && addon?.kind === "absent";
    return alone ? t("guide-zotero-plugin") : t("guide-zotero-done");
  });
</script>

<Step number={1} title={t("guide-zotero")} {text} done={found && !pairing && !inDoubt} current>
  {#if failure && active}
    <Notice tone="warn" {...failure}>
      <Button onclick={app.testConnection}>{t("retry")}</Button>
    </Notice>
  {/if}
  {#if local && !found && local.state.kind === "connected"}
    <Notice tone="good" message={t("guide-local")}>
      <Button
        variant="primary"
        data-testid="use-local"
        onclick={() => switching.run(() => ask("UseConnection", { id: local.id }))}
      >
        {t("connections-use")}
      </Button>
    </Notice>
  {:else if local?.bridge}
    <BridgeSetup id={local.id} bridge={local.bridge} />
    {#if inDoubt}<SameZotero sameness="in_doubt" />{/if}
  {/if}
  {#if !found && !pairing}
    <div class="cluster others">
      <Button
        variant="quiet"
        icon="play"
        aria-busy={opening.busy}
        data-testid="open-demo"
        onclick={() => opening.run(() => ask("OpenDemo", {}))}
      >
        {t("guide-demo")}
      </Button>
      <Button variant="quiet" icon="plug" onclick={() => app.go("connections")}>
        {t("guide-elsewhere")}
      </Button>
    </div>
  {/if}
</Step>

<style>
  .others {
    margin-bottom: -6px;
    margin-inline-start: -10px;
  }
</style>
