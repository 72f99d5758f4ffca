<script lang="ts">
  import Badge from "../primitives/Badge.svelte";
  import { words } from "./words";

  let { irreversible, bare }: { irreversible: number; bare?: boolean } = $props();
</script>

<Badge
  tone={irreversible ? "warn" : "neutral"}
  icon={irreversible ? "warning" : "undo"}
  {bare}
  data-testid="reversibility"
  data-state={irreversible ? "irreversible" : "reversible"}
>
  {irreversible ? words.irreversible(irreversible) : words.reversible}
</Badge>
