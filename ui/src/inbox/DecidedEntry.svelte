<!-- A proposal under "Just decided", with its live status. Each new status is also read aloud. -->
<script lang="ts">
  import { app } from "../frame/app.svelte";
  import type { ProposalSummary, Progress } from "../lib/bindings";
  import { now } from "../lib/clock";
  import { announce } from "../lib/notices.svelte";
  import { age } from "../lib/time";
  import ProposalEntry from "../review/ProposalEntry.svelte";
  import { statusOf } from "../review/status";
  import { words as reviewWords } from "../review/words";
  import { words } from "./words";

  let { summary, progress }: { summary: ProposalSummary; progress: Progress | null } = $props();
  const outcome = $derived(
    words.outcome(summary.title, reviewWords.states[statusOf(summary, progress, app.prompts)]),
  );

  $effect(() => announce(outcome));
</script>

<ProposalEntry {summary} {progress} when={age(summary.decidedAt ?? summary.createdAt, now())} />
