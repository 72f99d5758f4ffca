<script lang="ts">
  import { provide } from "../frame/actions";
  import type { ProposalState } from "../lib/bindings";
  import { t } from "../lib/language";
  import Button from "../primitives/Button.svelte";
  import Icon from "../primitives/Icon.svelte";
  import SearchBox from "../primitives/SearchBox.svelte";
  import Select from "../primitives/Select.svelte";
  import { reviewOf } from "../review/reviews";
  import { listing } from "./listing.svelte";
  import { fromLocal, periods, startOf, toLocal, type Period } from "./since";

  const STATES: ProposalState[] = [
    "applied",
    "partial",
    "failed",
    "uncertain",
    "rejected",
    "withdrawn",
    "applying",
    "pending",
  ];
  const outcomes = STATES.map((value) => ({
    value,
    label: t(`review-state-${value === "applied" ? "verified" : value}`),
  }));

  const times = periods.map((value) => ({ value, label: t(`history-since-${value}`) }));

  let search: SearchBox;
  let period = $state<Period>("chosen");
  const filters = $derived(listing.filters);
  const agents = $derived(
    (listing.page.value?.agents ?? []).map((value) => ({ value, label: value })),
  );

  function onlySelectedTask() {
    const view = listing.selected && reviewOf(listing.selected).view;
    if (view) listing.filter({ task: { id: view.summary.task, request: view.taskRequest } });
  }

  function choosePeriod(chosen: Period | null) {
    period = chosen ?? "chosen";
    listing.filter({ since: chosen && startOf(chosen, Date.now(), listing.entry?.at) });
  }

  function chooseTime(local: string) {
    const since = fromLocal(local);
    if (since) listing.filter({ since });
  }

  provide(() => ({ filter: () => search.focus() }));
</script>

<div class="filters" role="search">
  <div class="search">
    <SearchBox
      label={t("history-search")}
      testid="history-search"
      bind:value={() => filters.text, (text) => listing.filter({ text })}
      bind:this={search}
    />
    <Button
      icon="task"
      label={t("history-only-task")}
      disabled={!listing.selected || !!filters.task}
      data-testid="history-only-task"
      onclick={onlySelectedTask}
    />
  </div>
  <div class="row">
    <Select
      label={t("history-outcome")}
      all={t("history-any-outcome")}
      options={outcomes}
      testid="history-outcome"
      bind:value={() => filters.state, (state) => listing.filter({ state })}
    />
    <Select
      label={t("history-agent")}
      all={t("history-any-agent")}
      options={agents}
      testid="history-agent"
      bind:value={() => filters.agent, (agent) => listing.filter({ agent })}
    />
    <Select
      label={t("history-since")}
      all={t("history-any-time")}
      options={times}
      testid="history-since"
      bind:value={() => (filters.since ? period : null), choosePeriod}
    />
  </div>
  {#if filters.since && period === "chosen"}
    <input
      class="control"
      type="datetime-local"
      aria-label={t("history-since")}
      data-testid="history-since-time"
      value={toLocal(filters.since)}
      onchange={(event) => chooseTime(event.currentTarget.value)}
    />
  {/if}
  {#if filters.task}
    <div class="row task" data-testid="history-task">
      <Icon name="task" size={14} /><span class="spoken">{t("history-task")}</span>
      <bdi class="truncate">{filters.task.request}</bdi>
      <Button
        variant="quiet"
        size="small"
        icon="close"
        label={t("history-any-task")}
        onclick={() => listing.filter({ task: null })}
      />
    </div>
  {/if}
</div>

<style>
  .filters {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
    padding: 8px;
    border-bottom: 1px solid var(--border);
  }
  .search {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: 6px;
  }
  .row {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 6px;
  }
  .task {
    padding: 2px 2px 2px 8px;
    border-radius: var(--radius);
    background: var(--accent-tint);
    color: var(--accent-text);
    font-size: var(--text-sm);
  }
  input {
    font-size: var(--text-sm);
  }
  bdi {
    flex: 1;
  }
</style>
