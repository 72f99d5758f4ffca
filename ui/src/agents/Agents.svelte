<!-- Who may call Carrel: the clients that it can set up, and every other agent. -->
<script lang="ts">
  import { ask } from "../lib/desk";
  import { Fetched } from "../lib/fetched.svelte";
  import { follow } from "../lib/follow";
  import { t } from "../lib/language";
  import Button from "../primitives/Button.svelte";
  import LoadFailure from "../primitives/LoadFailure.svelte";
  import Page from "../primitives/Page.svelte";
  import Panel from "../primitives/Panel.svelte";
  import AddDialog from "./AddDialog.svelte";
  import AgentRow from "./AgentRow.svelte";
  import ConnectDialog from "./ConnectDialog.svelte";

  const agents = new Fetched(() => ask("Agents", {}));
  let adding = $state(false);
  let connecting = $state<string>();
  const toConnect = $derived(agents.value?.find(({ id }) => id === connecting));
  const anySetUp = $derived(
    agents.value?.some(({ kind }) => kind.kind === "client" && kind.setup !== "absent"),
  );
  const groups = [
    { title: t("agents-clients"), text: t("agents-clients-text"), clients: true },
    { title: t("agents-others"), text: t("agents-others-text"), clients: false },
  ];

  function added(id: string) {
    adding = false;
    connecting = id;
  }

  follow(agents.reload, "agents");
</script>

<!-- `carrel install` may have run in a terminal meanwhile. -->
<svelte:window onfocus={agents.reload} />

<Page title={t("agents-title")}>
  {#snippet controls()}
    <Button icon="plus" data-testid="add-agent" onclick={() => (adding = true)}>
      {t("agents-add")}
    </Button>
  {/snippet}
  {#if agents.failure}
    <LoadFailure failure={agents.failure} onretry={agents.reload} />
  {:else if agents.value}
    {#each groups as { title, text, clients } (title)}
      <Panel {title}>
        <p>{text}</p>
        {#if clients && anySetUp}<p class="muted help">{t("agents-ways-out")}</p>{/if}
        {#each agents.value.filter(({ kind }) => (kind.kind === "client") === clients) as agent (agent.id)}
          <AgentRow {agent} onconnect={() => (connecting = agent.id)} />
        {/each}
      </Panel>
    {/each}
    <p class="muted limit">{t("agents-limit")}</p>
  {/if}
</Page>

{#if adding}
  <AddDialog onadded={added} onclose={() => (adding = false)} />
{:else if toConnect}
  <ConnectDialog agent={toConnect} onclose={() => (connecting = undefined)} />
{/if}

<style>
  .limit {
    padding: 0 16px;
  }
  .limit,
  .help {
    font-size: var(--text-sm);
  }
</style>
