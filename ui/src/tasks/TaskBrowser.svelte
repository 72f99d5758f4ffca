<!-- The search box and the tasks by day. `others` are entries that are no tasks, listed first. -->
<script lang="ts">
  import { provide } from "../frame/actions";
  import { byDay } from "../history/days";
  import type { TaskSummary } from "../lib/bindings";
  import { now } from "../lib/clock";
  import { follow } from "../lib/follow";
  import { t } from "../lib/language";
  import { age, timeOfDay } from "../lib/time";
  import Button from "../primitives/Button.svelte";
  import ListBox from "../primitives/ListBox.svelte";
  import SearchBox from "../primitives/SearchBox.svelte";
  import type { TaskList } from "./list.svelte";
  import TaskStatus from "./TaskStatus.svelte";

  type Entry = TaskSummary | { id: string; name: string };

  interface Props {
    list: TaskList;
    label: string;
    others?: { title: string; entries: Entry[] }[];
  }

  let { list, label, others = [] }: Props = $props();
  let listBox = $state<{ move: (by: 1 | -1) => void }>();
  let search: SearchBox;

  const groups = $derived.by(() => {
    const all = list.page.value?.entries ?? [];
    const ended = all.filter((task) => task.status !== "open");
    return [
      ...others,
      {
        title: t("tasks-open"),
        entries: all.filter((task) => task.status === "open" && !task.implicit),
      },
      { title: t("tasks-outside"), entries: all.filter((task) => task.implicit) },
      ...byDay(ended, now()),
    ];
  });

  provide(() => ({
    next: () => listBox?.move(1),
    previous: () => listBox?.move(-1),
    filter: () => search.focus(),
    back: !!list.text && (() => list.search("")),
  }));

  follow(() => list.refresh(), "tasks", "proposal");
</script>

<div class="search" role="search">
  <SearchBox
    {label}
    testid="task-search"
    bind:value={() => list.text, (text) => list.search(text)}
    bind:this={search}
  />
</div>
<ListBox
  {label}
  {groups}
  selected={list.chosen}
  onselect={(id) => (list.chosen = id)}
  bind:this={listBox}
>
  {#snippet entry(task: Entry)}
    {const title = $derived("name" in task ? task.name : task.implicit ? task.agent : task.request)}
    <div class="title truncate" dir="auto" {title} data-testid="task-entry" data-id={task.id}>
      {title}
    </div>
    {#if !("name" in task) && !task.implicit}
      <div class="facts">
        <span class="truncate muted">
          <bdi>{task.agent}</bdi> · {task.status === "open"
            ? age(task.at, now())
            : timeOfDay(task.at)}
        </span>
        <TaskStatus status={task.status} undone={task.undone} bare />
      </div>
    {/if}
  {/snippet}
  {#snippet footer()}
    {#if list.page.value?.hasMore}
      <Button variant="quiet" onclick={() => list.showEarlier()}>{t("tasks-earlier")}</Button>
    {/if}
  {/snippet}
</ListBox>

<style>
  .search {
    padding: 8px;
    border-bottom: 1px solid var(--border);
  }
  .title {
    font-weight: 500;
  }
  .facts {
    display: flex;
    justify-content: space-between;
    gap: 8px;
    font-size: var(--text-sm);
  }
</style>
