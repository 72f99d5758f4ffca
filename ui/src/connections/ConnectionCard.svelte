<!-- One Zotero: its state with the remedy, what it can do, and the ways to change it. -->
<script lang="ts">
  import type { ConnectionView } from "../lib/bindings";
  import { ask } from "../lib/desk";
  import { list, sentences, t } from "../lib/language";
  import { Activity, announce } from "../lib/notices.svelte";
  import Badge from "../primitives/Badge.svelte";
  import Button from "../primitives/Button.svelte";
  import Confirm from "../primitives/Confirm.svelte";
  import Facts from "../primitives/Facts.svelte";
  import Notice from "../primitives/Notice.svelte";
  import Panel from "../primitives/Panel.svelte";
  import BridgePart from "./BridgePart.svelte";
  import Part from "./Part.svelte";
  import SameZotero from "./SameZotero.svelte";
  import { connectionStatus, unexplained } from "./status";

  interface Props {
    connection: ConnectionView;
    onedit: () => void;
    onchanged: () => Promise<void>;
  }

  let { connection, onedit, onchanged }: Props = $props();
  let removing = $state(false);
  const [testing, changing] = [new Activity(), new Activity()];
  const { id, name, state: health, bridge } = $derived(connection);
  const status = $derived(connectionStatus(health));
  const failure = $derived(unexplained(connection));
  const connected = $derived(health.kind === "connected" ? health : undefined);

  const facts = $derived(
    [
      { label: t("connections-endpoint"), text: connection.endpoint ?? "", mono: true },
      ...(connected?.dialect
        ? [
            {
              label: t("connections-dialect"),
              text: t(`connections-dialect-${connected.dialect}`),
            },
            {
              label: t("connections-prompt"),
              text: connected.unprotected
                ? t("connections-prompt-off")
                : connected.hasBridge
                  ? t("connections-prompt-own")
                  : t("connections-prompt-on"),
            },
            { label: t("connections-lacks"), text: list(connected.lacks) },
          ]
        : []),
    ].filter(({ text }) => text),
  );

  const test = () =>
    testing.run(async () => {
      const { state } = await ask("TestConnection", { id });
      announce(t("connections-tested", { name, state: connectionStatus(state).label }));
      await onchanged();
    });
  const use = () => changing.run(() => ask("UseConnection", { id }).then(onchanged).then(test));
  const remove = () => changing.run(() => ask("RemoveConnection", { id }).then(onchanged));
  const removeWorkflow = () => changing.run(() => ask("RemoveWorkflow", { id }));
</script>

<Panel title={name} testid="connection">
  {#snippet badges()}
    <Badge
      tone={status.tone}
      icon={status.icon}
      data-testid="connection-state"
      data-state={status.state}
    >
      {status.label}
    </Badge>
    {#if connection.active}<Badge tone="accent" data-testid="connection-active">
        {t("connections-active")}
      </Badge>{/if}
  {/snippet}
  {#snippet controls()}
    {#if !connection.automatic}
      <Button variant="quiet" data-testid="remove-connection" onclick={() => (removing = true)}>
        {t("connections-remove")}
      </Button>
      <Button variant="quiet" data-testid="edit-connection" onclick={onedit}>
        {t("connections-edit")}
      </Button>
    {/if}
    <Button aria-busy={testing.busy} data-testid="test-connection" onclick={test}>
      {testing.busy ? t("connections-testing") : t("connections-test")}
    </Button>
    {#if !connection.active && (connection.automatic || health.kind !== "failed")}<Button
        data-testid="use-connection"
        onclick={use}
      >
        {t("connections-use")}
      </Button>{/if}
  {/snippet}

  {#if failure}
    <Notice tone={connection.active ? "bad" : "neutral"} testid="connection-failure" {...failure} />
  {/if}
  {#if !connection.automatic}
    {@render plugin()}
  {:else if bridge}
    <BridgePart {id} {bridge} asks={connected?.prompts ?? false} />
    {#if connected?.dialect || bridge.sameness || connection.oldWorkflow}
      <Part title="Zotero Agents" testid="plugin">
        {#if bridge.sameness}<SameZotero sameness={bridge.sameness} />{/if}
        {@render plugin()}
      </Part>
    {/if}
  {/if}
</Panel>

{#snippet plugin()}
  {#if status.state === "unprotected"}
    <Notice
      tone="warn"
      message={t("connections-unprotected")}
      hint={t("connections-unprotected-hint")}
    />
  {/if}
  {#if connection.tokenNotKept}
    <Notice
      tone="warn"
      testid="token-not-kept"
      code={connection.tokenNotKept.code}
      message={t("connections-token-not-kept")}
      hint={sentences([connection.tokenNotKept.message, connection.tokenNotKept.hint])}
    />
  {/if}
  {#if facts.length}<Facts {facts} />{/if}
  {#if connection.oldWorkflow}
    <Notice
      tone="neutral"
      testid="old-workflow"
      message={t("connections-old-workflow")}
      hint={t("connections-old-workflow-hint", { folder: connection.oldWorkflow })}
    >
      <Button data-testid="remove-workflow" onclick={removeWorkflow}>
        {t("connections-remove")}
      </Button>
    </Notice>
  {/if}
{/snippet}

{#if removing}
  <Confirm
    title={t("connections-remove-title", { name })}
    text={t("connections-remove-text")}
    action={t("connections-remove")}
    onconfirm={remove}
    onclose={() => (removing = false)}
  />
{/if}
