<!-- A tag, a collection or a child item, by name. -->
<script lang="ts">
  import Revealed from "../diff/Revealed.svelte";
  import { number } from "../lib/language";
  import Icon from "../primitives/Icon.svelte";
  import type { IconName } from "../primitives/icons";

  interface Props {
    name: string;
    /** Says in words what the icon shows. */
    kind: string;
    icon: IconName;
    side?: "added" | "removed";
    /** Spaces at its ends, and the like, are marked. */
    exact?: boolean;
    /** A tag's. */
    color?: string | null;
    count?: number;
  }

  let { name, kind, icon, side, exact = false, color, count }: Props = $props();
</script>

<span class={["pill", side]} title={kind}>
  <Icon name={icon} size={12} />
  {#if color}<i style:background-color={color}></i>{/if}
  <span class="spoken">{kind}</span>
  <bdi><Revealed text={name} changed={exact} /></bdi>
  {#if count}<span class="count muted">{number(count)}</span>{/if}
</span>

<style>
  .pill {
    position: relative;
    display: inline-flex;
    align-items: center;
    gap: 5px;
    padding: 1px 10px 1px 8px;
    border: 1px solid var(--border-strong);
    border-radius: 12px;
    overflow-wrap: anywhere;
  }
  .pill > :global(svg) {
    color: var(--text-muted);
  }
  .added {
    border-color: var(--diff-add-word);
    background: var(--diff-add);
  }
  .removed {
    border-color: var(--diff-remove-word);
    background: var(--diff-remove);
  }
  i {
    flex: none;
    width: 10px;
    height: 10px;
    border-radius: 50%;
  }
  .count {
    font-size: var(--text-sm);
    font-variant-numeric: tabular-nums;
  }
</style>
