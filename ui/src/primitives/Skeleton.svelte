<!-- Stands in for one line of text, and is as tall as it. -->
<script lang="ts">
  let { width }: { width: string } = $props();
</script>

<span style:width aria-hidden="true"></span>

<style>
  span {
    display: block;
    height: 10px;
    margin: 5px 0;
    border-radius: 5px;
    background: var(--surface-pressed);
  }
</style>
