<!-- Deletes one `task`, or with `use`, shows the disk use and deletes tasks by age. -->
<script lang="ts">
  import type { DiskUse } from "../lib/bindings";
  import { ask } from "../lib/desk";
  import { Fetched } from "../lib/fetched.svelte";
  import { Activity } from "../lib/notices.svelte";
  import { size } from "../lib/size";
  import { words as shared } from "../lib/words";
  import Button from "../primitives/Button.svelte";
  import Dialog from "../primitives/Dialog.svelte";
  import Facts from "../primitives/Facts.svelte";
  import Notice from "../primitives/Notice.svelte";
  import Select from "../primitives/Select.svelte";
  import { bundles, tasks } from "../tasks/list.svelte";
  import { words } from "./words";

  let { task, use, onclose }: { task?: string; use?: DiskUse; onclose: () => void } = $props();

  const options = Object.entries(words.ages)
    .map(([value, label]) => ({ value, label }))
    .toReversed();
  const activity = new Activity();
  let days = $state<string | null>(null);
  const old = new Fetched(async () => (days ? ask("DeletableTasks", { days: Number(days) }) : []));
  const ids = $derived(task ? [task] : (old.value ?? []));

  function choose(chosen: string | null) {
    [days, old.value] = [chosen, undefined];
    void old.reload();
  }

  async function remove() {
    const doomed = ids;
    await activity.run(async () => {
      await ask("DeleteTasks", { ids: doomed });
      await Promise.all([tasks, bundles].map((list) => list.search(list.text)));
    });
    onclose();
  }
</script>

<Dialog title={task ? words.deleteAsk : words.storageTitle} testid="delete-dialog" {onclose}>
  {#if use}
    <Facts
      facts={(["evidence", "ledger", "copies"] as const).map((part) => ({
        label: words.uses[part],
        text: size(use[part]),
      }))}
    />
    <Select
      label={words.olderThan}
      all={words.chooseAge}
      {options}
      bind:value={() => days, choose}
    />
  {/if}
  {#if ids.length}<Notice tone="warn" message={words.deleteWarning} hint={words.deleteHint} />{/if}
  {#snippet buttons()}
    <Button onclick={onclose}>{shared.cancel}</Button>
    <Button
      variant="danger"
      disabled={!ids.length || activity.busy}
      data-testid="confirm-delete"
      onclick={remove}
    >
      {words.deleteMany(ids.length)}
    </Button>
  {/snippet}
</Dialog>
