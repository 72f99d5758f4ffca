<!-- Every task, beside the selected one on its journey. -->
<script lang="ts">
  import { onMount } from "svelte";
  import { ask } from "../lib/desk";
  import { Fetched } from "../lib/fetched.svelte";
  import { follow } from "../lib/follow";
  import { t } from "../lib/language";
  import { Selected } from "../lib/selected.svelte";
  import Button from "../primitives/Button.svelte";
  import EmptyState from "../primitives/EmptyState.svelte";
  import LoadFailure from "../primitives/LoadFailure.svelte";
  import Split from "../primitives/Split.svelte";
  import TitleBar from "../primitives/TitleBar.svelte";
  import { tasks } from "./list.svelte";
  import Manuals from "./Manuals.svelte";
  import TaskBrowser from "./TaskBrowser.svelte";
  import TaskPane from "./TaskPane.svelte";

  const fetched = new Fetched(() => ask("Journeys", {}));
  const journeys = $derived(fetched.value ?? []);
  const selected = new Selected((id) => ask("Task", { id }));
  let manual = $state<string>();

  async function openFirst() {
    if (!fetched.value) await fetched.reload();
    manual = journeys[0]?.id;
  }

  $effect(() => void selected.open(tasks.chosen));
  follow(selected.reload, "tasks", "proposal");
  onMount(fetched.reload);
</script>

<Split>
  {#snippet list()}
    <TitleBar title={t("tasks-title")}>
      <Button variant="quiet" icon="library" data-testid="journeys" onclick={openFirst}>
        {t("tasks-journeys")}
      </Button>
    </TitleBar>
    <TaskBrowser list={tasks} label={t("tasks-search")} />
  {/snippet}
  {#if tasks.page.failure}
    <LoadFailure failure={tasks.page.failure} onretry={tasks.page.reload} />
  {:else if tasks.chosen}
    {#each selected.shown ? [selected.shown] : [] as { id, answer } (answer)}
      <TaskPane {id} task={answer} {journeys} onmanual={(id) => (manual = id)} />
    {/each}
  {:else if tasks.text}
    <EmptyState icon="search" title={t("tasks-no-match")} text={t("tasks-no-match-text")} />
  {:else if tasks.page.value}
    <EmptyState
      icon="task"
      title={t("tasks-empty")}
      text={t("tasks-empty-text")}
      testid="tasks-empty"
    >
      <Button onclick={openFirst}>{t("tasks-read-journeys")}</Button>
    </EmptyState>
  {/if}
</Split>

{#if manual}<Manuals {journeys} bind:id={manual} onclose={() => (manual = undefined)} />{/if}
