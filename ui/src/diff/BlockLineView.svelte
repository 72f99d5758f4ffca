<!-- One line of a block. -->
<script lang="ts">
  import GroupPicture from "../cards/GroupPicture.svelte";
  import { t } from "../lib/language";
  import Icon from "../primitives/Icon.svelte";
  import type { LoadedReview } from "../review/review.svelte";
  import BlockHead from "./BlockHead.svelte";
  import FieldRow from "./FieldRow.svelte";
  import type { BlockLine } from "./lines";

  interface Props {
    line: BlockLine<LoadedReview>;
    onflip: () => void;
    onedit: () => void;
  }

  let { line, onflip, onedit }: Props = $props();
</script>

{#if line.kind === "head"}
  <BlockHead {line} collapsed={!line.open} {onflip} />
{:else if line.kind === "picture"}
  <GroupPicture review={line.review} row={line.row} />
{:else if line.kind === "members"}
  <button class="link" aria-expanded={line.open} onclick={onflip}>
    <Icon name={line.open ? "down" : "right"} />
    {#if line.block.folded}
      {line.open ? t("diff-hide-members") : t("diff-show-members", { n: line.block.rows.length })}
    {:else}
      {line.open ? t("diff-hide-rows") : t("diff-show-rows", { n: line.block.rows.length })}
    {/if}
  </button>
{:else}
  <FieldRow {line} {onedit} />
{/if}

<style>
  button {
    display: flex;
    align-items: center;
    gap: 12px;
    width: 100%;
    padding: 6px 12px;
    outline-offset: -2px;
    font-size: var(--text-sm);
  }
</style>
