<!-- One task: where it stands on its journey, and each kind of thing that Carrel observed of it. -->
<script lang="ts">
  import Disclosure from "../diff/Disclosure.svelte";
  import DeleteDialog from "../evidence/DeleteDialog.svelte";
  import { undoingOf } from "../evidence/undoing.svelte";
  import UndoneNotice from "../evidence/UndoneNotice.svelte";
  import Checksum from "../files/Checksum.svelte";
  import { provide } from "../frame/actions";
  import { listing } from "../history/listing.svelte";
  import { inbox } from "../inbox/queue.svelte";
  import type { Answers, Journey, ProposalSummary } from "../lib/bindings";
  import { ask } from "../lib/desk";
  import type { Fetched } from "../lib/fetched.svelte";
  import { t } from "../lib/language";
  import { Activity } from "../lib/notices.svelte";
  import { size } from "../lib/size";
  import { dateAndTime, timeOfDay } from "../lib/time";
  import Article from "../primitives/Article.svelte";
  import Badge from "../primitives/Badge.svelte";
  import Button from "../primitives/Button.svelte";
  import Confirm from "../primitives/Confirm.svelte";
  import Facts from "../primitives/Facts.svelte";
  import Lines from "../primitives/Lines.svelte";
  import LoadFailure from "../primitives/LoadFailure.svelte";
  import Panel from "../primitives/Panel.svelte";
  import StatusBadge from "../review/StatusBadge.svelte";
  import { bundles, tasks } from "./list.svelte";
  import Quotation from "./Quotation.svelte";
  import RunPanel from "./RunPanel.svelte";
  import ShowInZotero from "../diff/ShowInZotero.svelte";
  import Steps from "./Steps.svelte";
  import TaskStatus from "./TaskStatus.svelte";
  import Waiting from "./Waiting.svelte";

  interface Props {
    id: string;
    task: Fetched<Answers["Task"]>;
    journeys: Journey[];
    onmanual: (id: string) => void;
  }

  let { id, task, journeys, onmanual }: Props = $props();

  const undoing = undoingOf(() => (task.value?.implicit ? [] : task.value?.proposals));
  const activity = new Activity();
  const undo = () =>
    activity.run(async () => inbox.show(await ask("Undo", { ids: [id], rows: [] })));
  const end = () => activity.run(() => ask("AbandonTask", { id }));
  let dialog = $state<"end" | "delete">();
  const close = () => (dialog = undefined);

  function open(proposal: ProposalSummary, request: string) {
    if (proposal.state === "pending") return inbox.show(proposal.id);
    listing.selected = proposal.id;
    listing.showTask(id, request);
  }

  provide(() => ({ undoTask: !!task.value?.canUndo && undo }));
</script>

{#if task.failure}
  <LoadFailure failure={task.failure} onretry={task.reload} />
{:else if task.value}
  {const view = $derived(task.value)}
  {const { report } = $derived(view)}
  {const journey = $derived(journeys.find(({ id }) => id === report.journey))}
  <Article title={view.request} testid="task">
    {#snippet facts()}
      {#if !view.implicit}<TaskStatus status={report.status} undone={undoing.value?.undone} />{/if}
      <span title={report.id} data-testid="task-origin">
        <bdi>{view.agent}</bdi> · {dateAndTime(report.startedAt)}
      </span>
    {/snippet}
    <Quotation who={t("evidence-summary")} text={view.summary} />
    <Waiting {view} />
    <UndoneNotice undoing={undoing.value} />
    {#if !view.implicit}
      <div class="cluster">
        {#if report.evidenceFile}
          <Button icon="shield" data-testid="task-evidence" onclick={() => bundles.show(id)}>
            {t("tasks-evidence")}
          </Button>
        {/if}
        {#if view.canUndo}
          <Button icon="undo" disabled={activity.busy} data-testid="task-undo" onclick={undo}>
            {t("tasks-undo")}
          </Button>
        {/if}
        {#if report.status === "open"}
          <Button disabled={activity.busy} data-testid="end-task" onclick={() => (dialog = "end")}>
            {t("tasks-end")}
          </Button>
        {:else}
          <span class="gap"></span>
          <Button
            variant="quiet"
            icon="trash"
            label={t("evidence-delete-one")}
            data-testid="delete-task"
            onclick={() => (dialog = "delete")}
          />
        {/if}
      </div>
    {/if}
    {#if journey}
      <Panel title={journey.title} testid="task-journey">
        {#snippet controls()}
          <Button variant="quiet" size="small" icon="library" onclick={() => onmanual(journey.id)}>
            {t("tasks-manual")}
          </Button>
        {/snippet}
        <Steps steps={journey.steps} done={view.steps} open={report.status === "open"} />
      </Panel>
    {/if}
    {#each view.runs as run (run.run.proposal)}<RunPanel {...run} />{/each}
    {#if view.proposals.length}
      <Panel title={t("tasks-proposals")}>
        <Lines entries={view.proposals}>
          {#snippet line(summary)}
            <button class="link truncate" dir="auto" onclick={() => open(summary, view.request)}>
              {summary.title}
            </button>
            {#if view.runs.some(({ run }) => run.proposal === summary.id)}
              <Badge icon="sent" bare>{t("review-state-accepted")}</Badge>
            {:else}
              <StatusBadge {summary} bare testid="task-proposal" />
            {/if}
          {/snippet}
        </Lines>
      </Panel>
    {/if}
    {#if view.earlier.length}
      <Panel title={t("tasks-earlier-work")} testid="task-earlier">
        <p class="muted">{t("tasks-earlier-work-text")}</p>
        <Lines entries={view.earlier}>
          {#snippet line(summary)}
            <bdi class="truncate">{summary.title}</bdi>
            <StatusBadge {summary} bare testid="earlier-proposal" />
            <Button
              variant="quiet"
              size="small"
              icon="task"
              onclick={() => tasks.show(summary.task)}
            >
              {t("tasks-open-other")}
            </Button>
          {/snippet}
        </Lines>
      </Panel>
    {/if}
    {#if report.facts.length}
      <Panel title={t("tasks-looked-at")} testid="task-facts">
        {#snippet badges()}
          {#if report.factCount > report.facts.length}
            <span class="muted">
              {t("tasks-latest", { shown: report.facts.length, all: report.factCount })}
            </span>
          {/if}
        {/snippet}
        <Lines entries={view.implicit ? report.facts.toReversed() : report.facts}>
          {#snippet line(fact)}
            <bdi class="about" title={fact.operation}>{fact.about}</bdi>
            {#if fact.error}
              <Badge tone="bad" icon="failed" bare title={fact.error}>
                {t("tasks-read-failed", { code: fact.error })}
              </Badge>
            {:else if fact.item}
              <ShowInZotero item={fact.item} />
            {/if}
            <time class="muted" datetime={fact.at}>{timeOfDay(fact.at)}</time>
          {/snippet}
        </Lines>
      </Panel>
    {/if}
    {#if report.artifacts.length}
      <Panel title={t("tasks-files")}>
        <Lines entries={report.artifacts}>
          {#snippet line(file)}
            <bdi class="truncate" title="SHA-256 {file.sha256}">{file.name}</bdi>
            <span class="muted">{size(file.size)}</span>
            <Checksum verified={file.verified} />
          {/snippet}
        </Lines>
      </Panel>
    {/if}
    {#if report.handles.length || report.missing.length}
      <Disclosure label={t("tasks-details")}>
        <Facts
          facts={[
            ...report.missing.map((text) => ({ label: t("tasks-missing"), text })),
            ...report.handles.map(({ kind, value }) => ({ label: kind, text: value, mono: true })),
          ]}
        />
      </Disclosure>
    {/if}
  </Article>
{/if}

{#if dialog === "end"}
  <Confirm
    title={t("tasks-end-ask")}
    text={t("tasks-end-text")}
    action={t("tasks-end-confirm")}
    onconfirm={end}
    onclose={close}
  />
{:else if dialog === "delete"}
  <DeleteDialog task={id} onclose={close} />
{/if}

<style>
  .gap {
    flex: 1;
  }
  .about {
    overflow-wrap: anywhere;
  }
  time {
    font-size: var(--text-sm);
    font-variant-numeric: tabular-nums;
  }
</style>
