<!-- Edits a proposed value in place. The draft lives in the review, so it outlasts this box. -->
<script lang="ts">
  import type { RowView } from "../lib/bindings";
  import { t } from "../lib/language";
  import Button from "../primitives/Button.svelte";
  import Notice from "../primitives/Notice.svelte";
  import TextArea from "../primitives/TextArea.svelte";
  import type { Review } from "../review/review.svelte";

  let { review, row }: { review: Review; row: RowView } = $props();
  const refusal = $derived(review.refusals.get(row.id));
  const multiline = $derived(row.multiline);
  const many = $derived(review.alongWith.get(row.id)?.length);
  let editor: HTMLElement;

  /** Hands the focus back to the row, so that the keys carry on from there. */
  function finish(action: "save" | "discard") {
    editor.closest<HTMLElement>("[tabindex]")?.focus({ preventScroll: true });
    review[action](row.id);
  }
</script>

<div class="editor" bind:this={editor}>
  <div class={{ mono: row.identifier }}>
    <TextArea
      label={t("diff-edit-value", { label: row.label })}
      {multiline}
      spellcheck={false}
      aria-invalid={!!refusal}
      data-testid="edit-value"
      bind:value={() => review.drafts.get(row.id) ?? "", (text) => review.drafts.set(row.id, text)}
      onconfirm={() => finish("save")}
      onescape={() => finish("discard")}
    />
  </div>
  {#if refusal}<Notice tone="bad" testid="edit-refusal" {...refusal} />{/if}
  <div class="cluster">
    <span class="muted">
      {#if many}{t("diff-for-all", { n: many })}{:else if review.isNote(row.id)}{t(
          "diff-markdown",
        )}{/if}
    </span>
    <Button size="small" variant="quiet" onclick={() => finish("discard")}>{t("cancel")}</Button>
    <Button
      size="small"
      chord={multiline ? "Mod+Enter" : "Enter"}
      data-testid="save-edit"
      onclick={() => finish("save")}
    >
      {t("diff-save")}
    </Button>
  </div>
</div>

<style>
  .editor {
    display: grid;
    gap: 6px;
    scroll-margin: 12px;
  }
  span {
    flex: 1;
    font-size: var(--text-sm);
  }
  .cluster {
    justify-content: end;
    gap: 4px;
  }
</style>
