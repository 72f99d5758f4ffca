<!-- A bundle's files. Of a bundle that was changed, only those that show how. -->
<script lang="ts">
  import type { BundleFile, BundleFileState } from "../lib/bindings";
  import { t } from "../lib/language";
  import { size } from "../lib/size";
  import Badge from "../primitives/Badge.svelte";
  import Lines from "../primitives/Lines.svelte";
  import Panel from "../primitives/Panel.svelte";
  import type { Look } from "../primitives/tone";
  import PreviewDialog from "./PreviewDialog.svelte";

  let { id, files, changed }: { id: string; files: BundleFile[]; changed: boolean } = $props();
  const entries = $derived(changed ? files.filter(({ state }) => state !== "intact") : files);
  let previewed = $state.raw<BundleFile>();

  const looks: Record<BundleFileState, Look> = {
    intact: { tone: "neutral", icon: "done" },
    altered: { tone: "bad", icon: "failed" },
    missing: { tone: "bad", icon: "failed" },
    extra: { tone: "warn", icon: "warning" },
  };
</script>

{#if entries.length}
  <Panel title={t(changed ? "evidence-files-changed" : "evidence-files")} testid="bundle-files">
    <Lines {entries} first={30}>
      {#snippet line(file)}
        {#if file.state === "missing"}
          <bdi class="truncate">{file.name}</bdi>
        {:else}
          <button class="link truncate" dir="auto" onclick={() => (previewed = file)}>
            {file.name}
          </button>
        {/if}
        {#if file.size !== null}<span class="muted size">{size(file.size)}</span>{/if}
        <Badge {...looks[file.state]} bare title={file.sha256 && `SHA-256 ${file.sha256}`}>
          {t(`evidence-file-${file.state}`)}
        </Badge>
      {/snippet}
    </Lines>
  </Panel>
{/if}

{#if previewed}<PreviewDialog {id} file={previewed} onclose={() => (previewed = undefined)} />{/if}

<style>
  .size {
    font-size: var(--text-sm);
  }
</style>
