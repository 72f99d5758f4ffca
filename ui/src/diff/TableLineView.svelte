<!-- One line of a summary, inside its share of the table's border. -->
<script lang="ts">
  import type { LoadedReview } from "../review/review.svelte";
  import Cell from "./Cell.svelte";
  import KindHead from "./KindHead.svelte";
  import type { TableLine } from "./lines";

  interface Props {
    line: TableLine<LoadedReview>;
    /** It opens the table's border. */
    first: boolean;
    /** The keys act on this line. */
    current: boolean;
    onflip: () => void;
    onedit: () => void;
    onfocusin: () => void;
  }

  let { line, first, current, onflip, onedit, onfocusin }: Props = $props();
</script>

<div
  class={["diff-line", { first, last: line.last, current }]}
  tabindex="-1"
  data-line={line.key}
  data-testid="diff-{line.kind}"
  data-row={line.row}
  {onfocusin}
>
  {#if line.kind === "cell"}
    <Cell review={line.review} id={line.row} labelled={line.labelled} {onflip} />
  {:else}
    <KindHead {line} {onflip} {onedit} />
  {/if}
</div>
