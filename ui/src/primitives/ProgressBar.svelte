<script lang="ts">
  let { label, value, max }: { label: string; value: number; max: number } = $props();
</script>

<div class="track" role="progressbar" aria-label={label} aria-valuenow={value} aria-valuemax={max}>
  <div class="fill" style:width="{max ? (100 * value) / max : 0}%"></div>
</div>

<style>
  .track {
    height: 4px;
    border-radius: 2px;
    background: var(--surface-pressed);
  }
  .fill {
    min-width: 8px;
    height: 100%;
    border-radius: inherit;
    background: var(--accent);
    transition: width var(--motion);
  }
</style>
