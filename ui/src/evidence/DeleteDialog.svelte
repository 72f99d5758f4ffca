<!-- Deletes one `task`, or with `use`, shows the disk use and deletes tasks by age. -->
<script lang="ts">
  import { onMount } from "svelte";
  import { inbox } from "../inbox/queue.svelte";
  import type { DiskUse } from "../lib/bindings";
  import { ask } from "../lib/desk";
  import { Fetched } from "../lib/fetched.svelte";
  import { sentences, t } from "../lib/language";
  import { Submission } from "../lib/notices.svelte";
  import { keyboardScroll } from "../lib/scroll";
  import { size } from "../lib/size";
  import { dateAndTime } from "../lib/time";
  import Button from "../primitives/Button.svelte";
  import Dialog from "../primitives/Dialog.svelte";
  import Facts from "../primitives/Facts.svelte";
  import Lines from "../primitives/Lines.svelte";
  import Notice from "../primitives/Notice.svelte";
  import Select from "../primitives/Select.svelte";
  import { bundles, tasks } from "../tasks/list.svelte";

  let { task, use, onclose }: { task?: string; use?: DiskUse; onclose: () => void } = $props();

  const options = [
    { value: "365", label: t("evidence-age-year") },
    ...[90, 30].map((n) => ({ value: String(n), label: t("evidence-age-days", { n }) })),
    { value: "0", label: t("evidence-age-any") },
  ];
  const deleting = new Submission();
  let days = $state<string | null>(null);
  const found = new Fetched(async () => {
    const asked = days;
    if (task) return { days: asked, deletion: await ask("TaskDeletion", { id: task }) };
    return { days: asked, deletion: asked ? await ask("DeletableTasks", { days: +asked }) : null };
  });
  /** An answer that comes in for an earlier choice must not arm the button. */
  const deletion = $derived(found.value?.days === days ? found.value.deletion : null);
  const ids = $derived(deletion?.tasks.map(({ id }) => id) ?? []);
  const failure = $derived(deleting.failure ?? found.failure);

  function choose(chosen: string | null) {
    days = chosen;
    void found.reload();
  }

  const remove = () =>
    deleting.run(async () => {
      await ask("DeleteTasks", { ids }).finally(() => inbox.dropDeleted());
      await Promise.all([tasks, bundles].map((list) => list.search(list.text)));
      onclose();
    });

  onMount(found.reload);
</script>

<Dialog
  title={task ? t("evidence-delete-ask") : t("evidence-storage-title")}
  width={520}
  testid="delete-dialog"
  {onclose}
>
  {#if use}
    <Facts
      facts={(["evidence", "ledger", "copies"] as const).map((part) => ({
        label: t(`evidence-use-${part}`),
        text: size(use[part]),
      }))}
    />
    <Select
      label={t("evidence-older-than")}
      all={t("evidence-choose-age")}
      {options}
      bind:value={() => days, choose}
    />
  {/if}
  {#if deletion?.tasks.length}
    <div class="tasks" {@attach keyboardScroll}>
      <Lines entries={deletion.tasks} first={50}>
        {#snippet line({ request, at })}
          <bdi class="truncate" title={request}>{request}</bdi>
          <time class="muted" datetime={at}>{dateAndTime(at)}</time>
        {/snippet}
      </Lines>
    </div>
    <Notice
      tone="warn"
      message={t("evidence-delete-warning")}
      hint={sentences([
        t("evidence-delete-reads"),
        ...(deletion.bytes ? [t("evidence-delete-bytes", { size: size(deletion.bytes) })] : []),
        ...(deletion.proposals ? [t("evidence-delete-undo", { n: deletion.proposals })] : []),
        t("evidence-delete-library"),
      ])}
    />
  {:else if deletion && !deletion.spared}
    <p class="muted">{t("evidence-delete-none")}</p>
  {/if}
  {#if deletion?.spared}
    <p class="muted">{t("evidence-delete-spared", { n: deletion.spared })}</p>
  {/if}
  {#if failure}<Notice tone="bad" testid="form-failure" {...failure} />{/if}
  {#snippet buttons()}
    <Button onclick={onclose}>{t("cancel")}</Button>
    <Button
      variant="danger"
      disabled={!ids.length || deleting.busy}
      data-testid="confirm-delete"
      onclick={remove}
    >
      {ids.length > 1 ? t("evidence-delete-many", { n: ids.length }) : t("evidence-delete")}
    </Button>
  {/snippet}
</Dialog>

<style>
  .tasks {
    min-width: 0;
    max-height: 26vh;
    padding: 16px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    overflow-y: auto;
  }
  time {
    font-size: var(--text-sm);
  }
</style>
