<!-- One bundle, checked afresh: one verdict, then its story, and its files last. -->
<script lang="ts">
  import { app } from "../frame/app.svelte";
  import type { BundleView, Comparison, SavedBundle } from "../lib/bindings";
  import { ask } from "../lib/desk";
  import type { Fetched } from "../lib/fetched.svelte";
  import { t } from "../lib/language";
  import { Submission } from "../lib/notices.svelte";
  import { dateAndTime } from "../lib/time";
  import { tracked, transfers } from "../lib/transfers.svelte";
  import Article from "../primitives/Article.svelte";
  import Button from "../primitives/Button.svelte";
  import CopyText from "../primitives/CopyText.svelte";
  import EmptyState from "../primitives/EmptyState.svelte";
  import Notice from "../primitives/Notice.svelte";
  import ProgressBar from "../primitives/ProgressBar.svelte";
  import { tasks } from "../tasks/list.svelte";
  import Outcome from "../tasks/Outcome.svelte";
  import Quotation from "../tasks/Quotation.svelte";
  import UndoneBadge from "../tasks/UndoneBadge.svelte";
  import BundleFiles from "./BundleFiles.svelte";
  import ComparisonPanel from "./ComparisonPanel.svelte";
  import DeleteDialog from "./DeleteDialog.svelte";
  import { closeBundle, opened, pickBundle } from "./opened";
  import SaveDialog from "./SaveDialog.svelte";
  import Story from "./Story.svelte";
  import { undoingOf } from "./undoing.svelte";
  import UndoneNotice from "./UndoneNotice.svelte";
  import Verdict from "./Verdict.svelte";

  let { id, bundle }: { id: string; bundle: Fetched<BundleView> } = $props();

  const undoing = undoingOf(() => bundle.value?.story?.proposals);
  const comparing = new Submission();
  const transfer = $derived(transfers.get(id));
  const own = $derived(!opened.value?.some((other) => other.id === id));
  let comparison = $state.raw<Comparison>();
  let saved = $state.raw<{ bundle: SavedBundle; hint: string }>();
  let dialog = $state<"save" | "delete">();
  const close = () => (dialog = undefined);

  const compare = () =>
    comparing.run(async () => {
      comparison = undefined;
      comparison = await tracked(id, () => ask("CompareWithZotero", { id }));
    });

  const isChanged = ({ inspection }: BundleView) => inspection.verdict.startsWith("changed");

  function titleOf(view: BundleView) {
    if (isChanged(view)) return view.name;
    return view.story?.request ?? view.inspection.description.operation.command.join(" ");
  }
</script>

{#snippet undone()}
  <UndoneNotice undoing={undoing.value} recorded={bundle.value?.inspection.description.createdAt} />
{/snippet}

{#if bundle.failure}
  {const unopened = $derived(!own && bundle.failure.code !== "file_not_found")}
  <EmptyState
    icon="warning"
    title={unopened ? t("evidence-unopened") : bundle.failure.message}
    text={unopened ? t("evidence-unopened-text") : bundle.failure.hint}
    testid="load-failure"
  >
    <div class="cluster">
      {#if own}
        <Button onclick={bundle.reload}>{t("retry")}</Button>
        <Button icon="trash" data-testid="delete-task" onclick={() => (dialog = "delete")}>
          {t("tasks-delete")}
        </Button>
      {:else}
        <Button onclick={() => closeBundle(id).then(pickBundle)}>{t("evidence-open-other")}</Button>
        <Button data-testid="close-bundle" onclick={() => closeBundle(id)}>{t("close")}</Button>
      {/if}
    </div>
    {#if unopened}
      <details class="muted small">
        <summary>{t("tasks-details")}</summary>
        {bundle.failure.message}
      </details>
    {/if}
  </EmptyState>
{:else if !bundle.value}
  <div class="checking muted">
    {t("evidence-checking")}
    <ProgressBar
      label={t("evidence-checking")}
      value={transfer?.done ?? 0}
      max={transfer?.total ?? 0}
    />
  </div>
{:else}
  {const view = $derived(bundle.value)}
  {const { inspection, story } = $derived(view)}
  {const changed = $derived(isChanged(view))}
  {const made = $derived(inspection.description.createdAt)}
  <Article title={titleOf(view)} testid="bundle">
    {#snippet lead()}<Verdict {view} onkeys={bundle.reload} />{/snippet}
    {#snippet facts()}
      {#if !changed}
        {const when = $derived(Number.isNaN(Date.parse(made)) ? made : dateAndTime(made))}
        {#if undoing.value && undoing.value.undone !== "no"}
          <UndoneBadge undone={undoing.value.undone} testid="bundle-status" />
        {:else if story}
          <Outcome outcome={story.status} testid="bundle-status" />
        {/if}
        <span>
          {#if story}<bdi>{story.agent}</bdi> ·{/if}
          {t("evidence-record", { when })}
        </span>
      {/if}
    {/snippet}
    {#if story}
      <p class="effect" data-testid="bundle-effect">{story.effect}</p>
      {@render undone()}
      <Quotation who={t("evidence-summary")} text={story.summary} />
    {:else if !changed}
      <p class="effect">{t(`evidence-writeback-${inspection.description.writeback.state}`)}</p>
      <p class="muted">{t("evidence-no-story")}</p>
    {/if}
    <div class="cluster">
      {#if own && !changed}
        <Button
          variant="primary"
          icon="download"
          data-testid="save-bundle"
          onclick={() => (dialog = "save")}
        >
          {t("evidence-save")}
        </Button>
      {/if}
      {#if story}
        <Button disabled={comparing.busy} data-testid="compare" onclick={compare}>
          {t("evidence-compare")}
        </Button>
      {/if}
      {#if own}
        <Button variant={changed ? undefined : "quiet"} icon="task" onclick={() => tasks.show(id)}>
          {t("evidence-open-task")}
        </Button>
        <span class="gap"></span>
        <Button
          variant="quiet"
          icon="trash"
          label={t("evidence-delete-one")}
          data-testid="delete-task"
          onclick={() => (dialog = "delete")}
        />
      {:else}
        {#if changed}<Button onclick={pickBundle}>{t("evidence-open-other")}</Button>{/if}
        <Button variant="quiet" data-testid="close-bundle" onclick={() => closeBundle(id)}>
          {t("close")}
        </Button>
      {/if}
    </div>
    {#if comparing.busy}
      <ProgressBar
        label={t("evidence-working")}
        value={transfer?.done ?? 0}
        max={transfer?.total ?? 0}
      />
    {:else if comparing.failure?.code === "zotero_not_found"}
      <Notice tone="neutral" testid="connect-first" message={t("evidence-connect-first")}>
        <Button size="small" onclick={() => app.go("connections")}>
          {t("inbox-open-connections")}
        </Button>
      </Notice>
    {:else if comparing.failure}
      <Notice tone="bad" {...comparing.failure} />
    {/if}
    {#if saved}
      {const signed = $derived(!!saved.bundle.zip.publicKey)}
      <Notice
        tone={signed ? "good" : "warn"}
        message={t(signed ? "evidence-saved-signed" : "evidence-saved-unsigned")}
        hint={saved.hint}
        testid="bundle-saved"
      />
      {#if saved.bundle.zip.publicKey}
        <div class="key" data-testid="pass-key">
          <p>{t("evidence-pass-key")}</p>
          <CopyText text={saved.bundle.zip.publicKey} />
        </div>
      {/if}
    {/if}
    {#if comparison}<ComparisonPanel {comparison} />{/if}
    {#if story}<Story {story} undone={undoing.value?.each} />{/if}
    <BundleFiles {id} files={inspection.files} {changed} />
  </Article>
{/if}

{#if dialog === "save"}
  <SaveDialog
    {id}
    warning={undone}
    onsaved={(bundle, hint) => (saved = { bundle, hint })}
    onclose={close}
  />
{:else if dialog === "delete"}
  <DeleteDialog task={id} onclose={close} />
{/if}

<style>
  /* A quick check shows nothing. */
  .checking {
    display: grid;
    gap: 8px;
    width: 240px;
    margin: auto;
    text-align: center;
    animation: appear var(--motion) 300ms backwards;
  }
  .effect {
    font-size: var(--text-prose);
  }
  .key {
    display: grid;
    gap: 6px;
  }
  .gap {
    flex: 1;
  }
  .small {
    font-size: var(--text-sm);
  }
</style>
