<!-- Carrel Bridge: its state, the next step, and the way to unpair it. -->
<script lang="ts">
  import { app } from "../frame/app.svelte";
  import type { BridgeState, BridgeView } from "../lib/bindings";
  import { ask } from "../lib/desk";
  import { t } from "../lib/language";
  import { Activity } from "../lib/notices.svelte";
  import Badge from "../primitives/Badge.svelte";
  import Button from "../primitives/Button.svelte";
  import Confirm from "../primitives/Confirm.svelte";
  import Facts from "../primitives/Facts.svelte";
  import type { Look } from "../primitives/tone";
  import BridgeSetup from "./BridgeSetup.svelte";
  import Part from "./Part.svelte";

  const looks: Record<BridgeState["kind"], Partial<Look>> = {
    absent: {},
    closed: {},
    unpaired: { tone: "accent", icon: "waiting" },
    outdated: { tone: "warn", icon: "warning" },
    failed: { tone: "bad", icon: "failed" },
    paired: { tone: "good", icon: "done" },
  };

  /** `asks` says whether Zotero asks before each change as well. */
  let { id, bridge, asks }: { id: string; bridge: BridgeView; asks: boolean } = $props();
  const addon = $derived(bridge.state);
  let confirming = $state(false);
  const unpairing = new Activity();
</script>

<Part title="Carrel Bridge" testid="bridge">
  {#snippet header()}
    <Badge {...looks[addon.kind]} data-testid="bridge-state" data-state={addon.kind}>
      {t(`bridge-state-${addon.kind}`)}
    </Badge>
    {#if addon.kind === "paired" && !app.overview?.demo}
      <div class="end">
        <Button
          variant="quiet"
          aria-busy={unpairing.busy}
          data-testid="unpair"
          onclick={() => (confirming = true)}
        >
          {t("bridge-unpair")}
        </Button>
      </div>
    {/if}
  {/snippet}
  {#if addon.kind === "absent"}<p class="muted">{t("bridge-text")}</p>{/if}
  <BridgeSetup {id} {bridge} />
  {#if addon.kind === "paired"}
    <Facts
      facts={[
        {
          label: t("bridge-versions"),
          text: t("bridge-versions-text", { version: addon.version, zotero: addon.zoteroVersion }),
        },
        { label: t("bridge-folder"), text: addon.folder, mono: true },
        { label: t("bridge-confirm"), text: asks ? t("bridge-asks") : t("bridge-does-not-ask") },
      ]}
    />
  {/if}
</Part>

{#if confirming}
  <Confirm
    title={t("bridge-unpair-title")}
    text={t("bridge-unpair-text")}
    action={t("bridge-unpair")}
    onconfirm={() => unpairing.run(() => ask("Unpair", {}))}
    onclose={() => (confirming = false)}
  />
{/if}

<style>
  .end {
    margin-block: -4px;
    margin-inline: auto -6px;
  }
</style>
