<script lang="ts">
  import type { TaskStatus, Undone } from "../lib/bindings";
  import { t } from "../lib/language";
  import Badge from "../primitives/Badge.svelte";
  import type { Look } from "../primitives/tone";
  import UndoneBadge from "./UndoneBadge.svelte";

  let {
    status,
    undone = "no",
    bare,
  }: { status: TaskStatus; undone?: Undone; bare?: boolean } = $props();

  const looks: Record<TaskStatus, Look> = {
    open: { tone: "accent", icon: "ring" },
    completed: { tone: "good", icon: "done" },
    canceled: { tone: "neutral", icon: "declined" },
    failed: { tone: "bad", icon: "failed" },
  };
</script>

{#if status === "open" || undone === "no"}
  <Badge {...looks[status]} {bare} data-testid="task-status">{t(`tasks-state-${status}`)}</Badge>
{:else}
  <UndoneBadge {undone} {bare} testid="task-status" />
{/if}
