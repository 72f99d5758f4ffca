<!-- The button that saves a file, then its progress, then how it was checked. -->
<script lang="ts">
  import { ask } from "../lib/desk";
  import { t } from "../lib/language";
  import { report } from "../lib/notices.svelte";
  import { transfers } from "../lib/transfers.svelte";
  import Button from "../primitives/Button.svelte";
  import ProgressBar from "../primitives/ProgressBar.svelte";
  import Checksum from "./Checksum.svelte";
  import { download, saved } from "./downloads.svelte";

  interface Props {
    handle: string;
    /** The task that came across the file, in whose library it is. */
    task?: string;
    label?: string;
  }

  let { handle, task, label = t("files-save") }: Props = $props();
  const transfer = $derived(transfers.get(handle));
  const file = $derived(saved.get(handle));
  const cancel = () => ask("CancelDownload", { handle }).catch(report);
</script>

<div class="cluster" data-testid="download" data-handle={handle}>
  {#if transfer}
    <div class="bar">
      <ProgressBar label={t("files-saving")} value={transfer.done} max={transfer.total ?? 0} />
    </div>
    <Button size="small" onclick={cancel}>{t("cancel")}</Button>
  {:else}
    {#if file}
      <span class="cluster muted" title={t("files-saved-to", { path: file.path })}>
        {t("files-saved")}<Checksum verified={file.verified} />
      </span>
    {/if}
    <Button size="small" icon="download" onclick={() => download(handle, task)}>{label}</Button>
  {/if}
</div>

<style>
  .bar {
    width: 120px;
  }
  span {
    font-size: var(--text-sm);
  }
</style>
