<!-- Someone's own words, set apart from Carrel's. With no text it draws nothing. -->
<script lang="ts">
  let { who, text }: { who: string; text: string | null } = $props();
</script>

{#if text}
  <figure>
    <figcaption class="muted">{who}</figcaption>
    <blockquote dir="auto">{text}</blockquote>
  </figure>
{/if}

<style>
  figure {
    margin: 0;
    padding-inline-start: 12px;
    border-inline-start: 3px solid var(--border-strong);
  }
  figcaption {
    font-size: var(--text-sm);
  }
  blockquote {
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
