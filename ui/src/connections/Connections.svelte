<!-- Each Zotero that Carrel knows, and the routing switch. -->
<script lang="ts">
  import { app } from "../frame/app.svelte";
  import type { ConnectionView, PickedProfile } from "../lib/bindings";
  import { ask } from "../lib/desk";
  import { t } from "../lib/language";
  import { Activity } from "../lib/notices.svelte";
  import Button from "../primitives/Button.svelte";
  import LoadFailure from "../primitives/LoadFailure.svelte";
  import Page from "../primitives/Page.svelte";
  import ConnectionCard from "./ConnectionCard.svelte";
  import ConnectionDialog from "./ConnectionDialog.svelte";
  import { followConnections } from "./connections";
  import RoutingPanel from "./RoutingPanel.svelte";

  const connections = followConnections();
  const { value: view, failure, reload } = $derived(connections);
  /** The connection in the form: null for a new one, undefined while the form is closed. */
  let editing = $state.raw<ConnectionView | null>();
  let picked = $state.raw<PickedProfile | null>(null);
  const picking = new Activity();

  const pick = () =>
    picking.run(async () => {
      picked = await ask("PickProfile", {});
      if (picked) editing = null;
    });

  function closeForm() {
    editing = undefined;
    picked = null;
  }
</script>

<Page title={t("connections-title")}>
  {#snippet controls()}
    {#if !app.overview?.demo}
      <Button variant="quiet" data-testid="open-guide" onclick={() => app.go("guide")}>
        {t("guide-screen")}
      </Button>
      <Button variant="quiet" data-testid="import-connection" onclick={pick}>
        {t("connections-import")}
      </Button>
      <Button icon="plus" data-testid="add-connection" onclick={() => (editing = null)}>
        {t("connections-add")}
      </Button>
    {/if}
  {/snippet}
  {#if failure}
    <LoadFailure {failure} onretry={reload} />
  {:else if view}
    {#each view.connections as connection (connection.id)}
      <ConnectionCard {connection} onedit={() => (editing = connection)} onchanged={reload} />
    {/each}
    {#if view.canRoute}<RoutingPanel {view} onchanged={reload} />{/if}
    <p class="muted">{t("connections-version", { version: view.version })}</p>
  {/if}
</Page>

{#if editing !== undefined}
  <ConnectionDialog connection={editing} {picked} onsaved={reload} onclose={closeForm} />
{/if}

<style>
  p {
    font-size: var(--text-sm);
    text-align: center;
  }
</style>
