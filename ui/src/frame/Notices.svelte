<!-- The last failed action, clear of the decision bar, and the region that screen readers follow. -->
<script lang="ts">
  import SameLibrary from "../connections/SameLibrary.svelte";
  import { t } from "../lib/language";
  import { notices } from "../lib/notices.svelte";
  import Button from "../primitives/Button.svelte";
  import Notice from "../primitives/Notice.svelte";
</script>

<div class="spoken" role="status">{notices.spoken}</div>
{#if notices.failure}
  <div class="toast">
    <Notice tone="bad" testid="failure" {...notices.failure}>
      <SameLibrary failure={notices.failure} />
      <Button
        variant="quiet"
        size="small"
        icon="close"
        label={t("close")}
        onclick={() => (notices.failure = undefined)}
      />
    </Notice>
  </div>
{/if}

<style>
  /* Below the frame, it would give the page one pixel to scroll by. */
  .spoken {
    inset-block-start: 0;
  }
  .toast {
    position: fixed;
    inset-block-start: 20px;
    inset-inline-end: 20px;
    z-index: 2;
    width: min(420px, 100vw - 40px);
    border-radius: var(--radius);
    box-shadow: var(--shadow);
    animation: appear var(--motion);
  }
</style>
