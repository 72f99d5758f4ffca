<!-- One Zotero: its state with the remedy, what it can do, and the ways to change it. -->
<script lang="ts">
  import type { ConnectionView } from "../lib/bindings";
  import { ask } from "../lib/desk";
  import { Activity, announce } from "../lib/notices.svelte";
  import { words as shared } from "../lib/words";
  import Badge from "../primitives/Badge.svelte";
  import Button from "../primitives/Button.svelte";
  import Dialog from "../primitives/Dialog.svelte";
  import Facts from "../primitives/Facts.svelte";
  import Notice from "../primitives/Notice.svelte";
  import Panel from "../primitives/Panel.svelte";
  import { connectionStatus } from "./status";
  import { words } from "./words";

  interface Props {
    connection: ConnectionView;
    onedit: () => void;
    onchanged: () => Promise<void>;
  }

  let { connection, onedit, onchanged }: Props = $props();
  let removing = $state(false);
  const [testing, changing] = [new Activity(), new Activity()];
  const { id, name, state: health } = $derived(connection);
  const status = $derived(connectionStatus(health));

  const facts = $derived(
    [
      { label: words.endpoint, text: connection.endpoint ?? "", mono: true },
      { label: words.source, text: connection.automatic ? words.automatic : "" },
      ...(health.kind === "connected"
        ? [
            { label: words.dialect, text: words.dialects[health.dialect] },
            { label: words.prompt, text: health.prompts ? words.promptOn : words.promptOff },
            { label: words.lacks, text: health.lacks.join(", ") },
          ]
        : []),
    ].filter(({ text }) => text),
  );

  const test = () =>
    testing.run(async () => {
      const { state } = await ask("TestConnection", { id });
      announce(words.tested(name, connectionStatus(state).label));
      await onchanged();
    });
  const use = () => changing.run(() => ask("UseConnection", { id }).then(onchanged).then(test));

  function remove() {
    removing = false;
    void changing.run(() => ask("RemoveConnection", { id }).then(onchanged));
  }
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
        {words.active}
      </Badge>{/if}
  {/snippet}
  {#snippet controls()}
    {#if !connection.automatic}
      <Button variant="quiet" data-testid="remove-connection" onclick={() => (removing = true)}>
        {words.remove}
      </Button>
      <Button variant="quiet" data-testid="edit-connection" onclick={onedit}>{words.edit}</Button>
    {/if}
    <Button aria-busy={testing.busy} data-testid="test-connection" onclick={test}>
      {testing.busy ? words.testing : words.test}
    </Button>
    {#if !connection.active}<Button data-testid="use-connection" onclick={use}>
        {words.use}
      </Button>{/if}
  {/snippet}

  {#if health.kind === "failed"}
    <Notice
      tone={connection.active ? "bad" : "neutral"}
      testid="connection-failure"
      {...health.error}
    />
  {:else if status.state === "unprotected"}
    <Notice tone="warn" message={words.unprotected} hint={words.unprotectedHint} />
  {/if}
  {#if connection.tokenNotKept}<Notice
      tone="warn"
      testid="token-not-kept"
      code={connection.tokenNotKept.code}
      message={words.tokenNotKept}
      hint="{connection.tokenNotKept.message} {connection.tokenNotKept.hint}"
    />{/if}
  <Facts {facts} />
</Panel>

{#if removing}
  <Dialog title={words.removeTitle(name)} onclose={() => (removing = false)}>
    <p>{words.removeText}</p>
    {#snippet buttons()}
      <Button onclick={() => (removing = false)}>{shared.cancel}</Button>
      <Button variant="danger" data-testid="confirm-remove" onclick={remove}>{words.remove}</Button>
    {/snippet}
  </Dialog>
{/if}
