<script lang="ts">
  import Badge from "../primitives/Badge.svelte";
  import { words } from "./words";

  let { verified }: { verified: boolean } = $props();
</script>

<Badge
  tone={verified ? "good" : "warn"}
  icon={verified ? "done" : "unknown"}
  bare
  data-testid="checksum"
>
  {verified ? words.verified : words.unverified}
</Badge>
