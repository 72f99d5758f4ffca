<script lang="ts">
  import type { Undone } from "../lib/bindings";
  import { t } from "../lib/language";
  import Badge from "../primitives/Badge.svelte";
  import { looks, undoneStatus } from "../review/status";

  let { undone, bare, testid }: { undone: Exclude<Undone, "no">; bare?: boolean; testid: string } =
    $props();
  const status = $derived(undoneStatus(undone));
</script>

<Badge {...looks[status]} {bare} data-testid={testid}>
  {t(`review-state-${status}`)}
</Badge>
