<!-- The bundles of finished tasks and any that were opened, beside the selected one. -->
<script lang="ts">
  import { onDestroy } from "svelte";
  import { ask } from "../lib/desk";
  import { Fetched } from "../lib/fetched.svelte";
  import { follow } from "../lib/follow";
  import { t } from "../lib/language";
  import { Selected } from "../lib/selected.svelte";
  import { size } from "../lib/size";
  import { tracked } from "../lib/transfers.svelte";
  import Button from "../primitives/Button.svelte";
  import EmptyState from "../primitives/EmptyState.svelte";
  import LoadFailure from "../primitives/LoadFailure.svelte";
  import Split from "../primitives/Split.svelte";
  import TitleBar from "../primitives/TitleBar.svelte";
  import { bundles } from "../tasks/list.svelte";
  import TaskBrowser from "../tasks/TaskBrowser.svelte";
  import BundlePane from "./BundlePane.svelte";
  import DeleteDialog from "./DeleteDialog.svelte";
  import KeysDialog from "./KeysDialog.svelte";
  import { opened, pickBundle } from "./opened";

  const disk = new Fetched(() => ask("DiskUse", {}));
  const selected = new Selected((id) => tracked(id, () => ask("Bundle", { id })));
  let dialog = $state<"keys" | "disk">();
  /** Also after a change of keys, which can change a signature's verdict. */
  const check = () => void selected.open(bundles.chosen);
  const close = () => (dialog = undefined);

  /** Disk use is measured again when the ledger has stood still for a moment. */
  const SETTLED = 400;
  let measuring: ReturnType<typeof setTimeout> | undefined;
  function measure() {
    clearTimeout(measuring);
    measuring = setTimeout(disk.reload, disk.value ? SETTLED : 0);
  }

  $effect(check);
  follow(opened.reload);
  follow(measure, "tasks", "proposal");
  onDestroy(() => clearTimeout(measuring));
</script>

<Split>
  {#snippet list()}
    <TitleBar title={t("evidence-title")}>
      <Button variant="quiet" icon="file" data-testid="open-bundle" onclick={pickBundle}>
        {t("evidence-open")}
      </Button>
    </TitleBar>
    <TaskBrowser
      list={bundles}
      label={t("evidence-search")}
      others={[{ title: t("evidence-opened"), entries: opened.value ?? [] }]}
    />
    <footer class="cluster">
      <Button
        variant="quiet"
        size="small"
        icon="key"
        data-testid="keys"
        onclick={() => (dialog = "keys")}
      >
        {t("evidence-keys")}
      </Button>
      {#if disk.value}
        {const { evidence, ledger, copies } = $derived(disk.value)}
        <Button
          variant="quiet"
          size="small"
          data-testid="disk-use"
          onclick={() => disk.reload().then(() => (dialog = "disk"))}
        >
          {t("evidence-storage", { size: size(evidence + ledger + copies) })}
        </Button>
      {/if}
    </footer>
  {/snippet}
  {#if bundles.page.failure}
    <LoadFailure failure={bundles.page.failure} onretry={bundles.page.reload} />
  {:else if bundles.chosen}
    {#each selected.shown ? [selected.shown] : [] as { id, answer } (answer)}
      <BundlePane {id} bundle={answer} />
    {/each}
  {:else if bundles.text}
    <EmptyState icon="search" title={t("tasks-no-match")} text={t("tasks-no-match-text")} />
  {:else if bundles.page.value}
    <EmptyState
      icon="shield"
      title={t("evidence-empty")}
      text={t("evidence-empty-text")}
      testid="evidence-empty"
    >
      <Button onclick={pickBundle}>{t("evidence-open-long")}</Button>
    </EmptyState>
  {/if}
</Split>

{#if dialog === "keys"}
  <KeysDialog onchange={check} onclose={close} />
{:else if dialog === "disk" && disk.value}
  <DeleteDialog use={disk.value} onclose={() => disk.reload().then(close)} />
{/if}

<style>
  footer {
    justify-content: space-between;
    margin-top: auto;
    padding: 8px;
    border-top: 1px solid var(--border);
  }
</style>
