<!-- Every task, beside the selected one on its journey. -->
<script lang="ts">
  import { onMount } from "svelte";
  import { ask } from "../lib/desk";
  import { Fetched } from "../lib/fetched.svelte";
  import Button from "../primitives/Button.svelte";
  import EmptyState from "../primitives/EmptyState.svelte";
  import LoadFailure from "../primitives/LoadFailure.svelte";
  import Split from "../primitives/Split.svelte";
  import TitleBar from "../primitives/TitleBar.svelte";
  import { tasks } from "./list.svelte";
  import Manuals from "./Manuals.svelte";
  import TaskBrowser from "./TaskBrowser.svelte";
  import TaskPane from "./TaskPane.svelte";
  import { words } from "./words";

  const fetched = new Fetched(() => ask("Journeys", {}));
  const journeys = $derived(fetched.value ?? []);
  let manual = $state<string>();
  const openFirst = () => (manual = journeys[0]?.id);

  onMount(() => void fetched.reload());
</script>

<Split>
  {#snippet list()}
    <TitleBar title={words.title}>
      <Button variant="quiet" icon="library" data-testid="journeys" onclick={openFirst}>
        {words.journeys}
      </Button>
    </TitleBar>
    <TaskBrowser list={tasks} label={words.search} />
  {/snippet}
  {#if tasks.page.failure}
    <LoadFailure failure={tasks.page.failure} onretry={tasks.page.reload} />
  {:else if tasks.chosen}
    {#key tasks.chosen}<TaskPane
        id={tasks.chosen}
        {journeys}
        onmanual={(id) => (manual = id)}
      />{/key}
  {:else if tasks.text}
    <EmptyState icon="search" title={words.noMatch} text={words.noMatchText} />
  {:else if tasks.page.value}
    <EmptyState icon="task" title={words.empty} text={words.emptyText} testid="tasks-empty">
      <Button onclick={openFirst}>{words.readJourneys}</Button>
    </EmptyState>
  {/if}
</Split>

{#if manual}<Manuals {journeys} bind:id={manual} onclose={() => (manual = undefined)} />{/if}
