<!-- Text, with a sign for each character that could not be seen. -->
<script lang="ts">
  import { isPlain, reveal, type Around } from "./reveal";

  let {
    text,
    changed = false,
    around,
  }: { text: string; changed?: boolean; around?: Around } = $props();
</script>

{#if isPlain(text, changed)}{text}{:else}{#each reveal(text, changed, around) as piece, index (index)}{#if piece.sign}<span
        data-sign={piece.sign}
        title={piece.title}
      >
        {piece.text}
      </span>{:else}{piece.text}{/if}{/each}{/if}
