<script lang="ts">
  import { ask } from "../lib/desk";
  import { report } from "../lib/notices.svelte";
  import Button from "../primitives/Button.svelte";
  import { words } from "./words";

  let { item }: { item: string } = $props();
</script>

<Button
  variant="quiet"
  size="small"
  icon="outward"
  label={words.showInZotero}
  onclick={() => ask("ShowInZotero", { item }).catch(report)}
/>
