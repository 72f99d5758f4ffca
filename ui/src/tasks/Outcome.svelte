<!-- How something ended, in the desk's words. -->
<script lang="ts">
  import type { ReportOutcome } from "../lib/bindings";
  import Badge from "../primitives/Badge.svelte";
  import { toneIcons } from "../primitives/tone";

  let { outcome, bare, testid }: { outcome: ReportOutcome; bare?: boolean; testid?: string } =
    $props();
</script>

<Badge
  tone={outcome.tone}
  icon={outcome.tone === "neutral" ? undefined : toneIcons[outcome.tone]}
  {bare}
  data-testid={testid}
>
  {outcome.words}
</Badge>
