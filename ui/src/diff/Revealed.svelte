<!-- Text, with a sign for each character that could not be seen. -->
<script lang="ts">
  import { reveal } from "./reveal";

  let { text, changed = false }: { text: string; changed?: boolean } = $props();
</script>

{#each reveal(text, changed) as piece, index (index)}{#if piece.sign}<span
      data-sign={piece.sign}
      title={piece.title}
    >
      {piece.text}
    </span>{:else}{piece.text}{/if}{/each}
