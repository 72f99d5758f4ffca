<script lang="ts">
  import type { Undone } from "../lib/bindings";
  import { t } from "../lib/language";
  import Badge from "../primitives/Badge.svelte";

  let { undone, bare, testid }: { undone: Exclude<Undone, "no">; bare?: boolean; testid: string } =
    $props();
</script>

<Badge icon="undo" {bare} data-testid={testid}>
  {t(undone === "wholly" ? "review-state-undone" : "review-state-partly-undone")}
</Badge>
