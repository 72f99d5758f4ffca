<!-- One agent: when it last called, what it may do, and the ways to connect it or cut it off. -->
<script lang="ts">
  import type { AgentView } from "../lib/bindings";
  import { now } from "../lib/clock";
  import { ask } from "../lib/desk";
  import { t } from "../lib/language";
  import { Activity } from "../lib/notices.svelte";
  import { age } from "../lib/time";
  import Badge from "../primitives/Badge.svelte";
  import Button from "../primitives/Button.svelte";
  import Confirm from "../primitives/Confirm.svelte";
  import Switch from "../primitives/Switch.svelte";
  import SetupDialog from "./SetupDialog.svelte";

  let { agent, onconnect }: { agent: AgentView; onconnect: () => void } = $props();
  const { id, name, kind, revoked, mayPropose, lastUsedAt } = $derived(agent);
  const setup = $derived(kind.kind === "client" ? kind.setup : undefined);
  /** A client that is not set up and has never called has nothing to limit or revoke. */
  const idle = $derived(setup === "absent" && !lastUsedAt && mayPropose);
  let dialog = $state<"setup" | "unset" | "revoke">();
  const close = () => (dialog = undefined);
  const activity = new Activity();
  const change = (command: "RevokeAgent" | "RenewAgent" | "RemoveAgent") =>
    activity.run(() => ask(command, { id }));
  const allow = (propose: boolean) => activity.run(() => ask("SetAgentRights", { id, propose }));
</script>

<div class="row" role="group" aria-label={name} data-testid="agent-{id}">
  <div class="who">
    <div class="cluster">
      <h3 class="truncate" dir="auto">{name}</h3>
      {#if revoked}
        <Badge tone="bad" icon="declined">{t("agents-revoked")}</Badge>
      {:else if setup === "ready"}
        <Badge tone="good" icon="done">{t("agents-ready")}</Badge>
      {:else if setup === "outdated"}
        <Badge tone="warn" icon="warning">{t("agents-outdated")}</Badge>
      {/if}
      {#if !revoked && !mayPropose}<Badge>{t("agents-read-only")}</Badge>{/if}
    </div>
    <p class="muted">
      {#if lastUsedAt}
        {t("agents-last-used", { when: age(lastUsedAt, now()) })}
      {:else}
        {setup === "absent" ? t("agents-absent") : t("agents-unused")}
      {/if}
    </p>
  </div>
  <div class="cluster">
    {#if revoked}
      {#if kind.kind === "added"}
        <Button variant="quiet" data-testid="remove-{id}" onclick={() => change("RemoveAgent")}>
          {t("connections-remove")}
        </Button>
      {/if}
      {#if setup === "ready" || setup === "outdated"}{@render unset("quiet")}{/if}
      <div class="main">
        <Button data-testid="renew-{id}" onclick={() => change("RenewAgent")}>
          {t("agents-renew")}
        </Button>
      </div>
    {:else}
      {#if setup === "outdated"}{@render unset("quiet")}{/if}
      {#if !idle}
        <Switch on={mayPropose} data-testid="rights-{id}" onswitch={allow}>
          {t("agents-may-propose")}
        </Switch>
        <Button variant="quiet" data-testid="revoke-{id}" onclick={() => (dialog = "revoke")}>
          {t("agents-revoke-open")}
        </Button>
      {/if}
      <div class="main">
        {#if setup === undefined}
          <Button data-testid="connect-{id}" onclick={onconnect}>{t("agents-connect")}</Button>
        {:else if setup === "ready"}
          {@render unset("plain")}
        {:else}
          <Button data-testid="setup-{id}" onclick={() => (dialog = "setup")}>
            {setup === "absent" ? t("agents-setup") : t("agents-update")}
          </Button>
        {/if}
      </div>
    {/if}
  </div>
</div>

{#snippet unset(variant: "plain" | "quiet")}
  <Button {variant} data-testid="unset-{id}" onclick={() => (dialog = "unset")}>
    {t("agents-unset")}
  </Button>
{/snippet}

{#if dialog === "revoke"}
  <Confirm
    title={t("agents-revoke-title", { name })}
    text={kind.kind === "default" ? t("agents-revoke-default") : t("agents-revoke-text")}
    action={t("agents-revoke")}
    onconfirm={() => change("RevokeAgent")}
    onclose={close}
  />
{:else if dialog}
  <SetupDialog {agent} remove={dialog === "unset"} onclose={close} />
{/if}

<style>
  .row {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px 16px;
    padding-top: 12px;
    border-top: 1px solid var(--border);
  }
  .who {
    flex: 1 1 160px;
    min-width: 0;
  }
  p {
    font-size: var(--text-sm);
  }
  .main {
    display: grid;
    min-width: 112px;
  }
</style>
