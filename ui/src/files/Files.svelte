<!-- Zotero's products, and the attachments that tasks came across. -->
<script lang="ts">
  import { provide } from "../frame/actions";
  import type { FileEntry } from "../lib/bindings";
  import { ask } from "../lib/desk";
  import { Fetched } from "../lib/fetched.svelte";
  import { follow } from "../lib/follow";
  import { t } from "../lib/language";
  import { matcher } from "../lib/search";
  import { size } from "../lib/size";
  import { dateAndTime } from "../lib/time";
  import Badge from "../primitives/Badge.svelte";
  import Button from "../primitives/Button.svelte";
  import Lines from "../primitives/Lines.svelte";
  import Notice from "../primitives/Notice.svelte";
  import Page from "../primitives/Page.svelte";
  import Panel from "../primitives/Panel.svelte";
  import SearchBox from "../primitives/SearchBox.svelte";
  import Skeleton from "../primitives/Skeleton.svelte";
  import { tasks } from "../tasks/list.svelte";
  import ShowInZotero from "../diff/ShowInZotero.svelte";
  import Download from "./Download.svelte";

  const products = new Fetched(() => ask("Products", {}));
  const attachments = new Fetched(() => ask("TaskFiles", {}));
  const reload = () => Promise.all([products.reload(), attachments.reload()]);
  let text = $state("");
  let search = $state<SearchBox>();

  /** The groups that match, whole, and the matching files of the others. */
  function matching<T extends { files: FileEntry[] }>(
    groups: T[],
    title: (group: T) => string,
  ): T[] {
    const matches = matcher(text);
    return groups.flatMap((group) => {
      if (matches(title(group))) return [group];
      const files = group.files.filter(({ name, about }) => matches(`${name} ${about}`));
      return files.length ? [{ ...group, files }] : [];
    });
  }

  const listed = $derived(products.value?.kind === "listed" ? products.value.all : []);

  provide(() => ({ filter: () => search?.focus(), back: !!text && (() => (text = "")) }));

  follow(products.reload);
  follow(attachments.reload, "tasks");
</script>

{#snippet lines(files: FileEntry[], task?: string)}
  <Lines entries={files}>
    {#snippet line(file)}
      <div>
        <div class="truncate" dir="auto" title={file.name}>{file.name}</div>
        {#if file.about !== file.name}<div class="truncate muted about" dir="auto">
            {file.about}
          </div>{/if}
      </div>
      {#if file.size !== null}<span class="muted about">{size(file.size)}</span>{/if}
      {#if file.available}
        <Download handle={file.handle} {task} />
      {:else}
        <Badge tone="warn" icon="warning" bare>{t("files-unavailable")}</Badge>
      {/if}
      {#if file.item}<ShowInZotero item={file.item} />{/if}
    {/snippet}
  </Lines>
{/snippet}

{#snippet attachmentList()}
  <div>
    <h2>{t("files-attachments")}</h2>
    <p class="muted">{t("files-attachments-text")}</p>
  </div>
  {#if attachments.failure}
    <Notice tone="bad" {...attachments.failure} />
  {:else if attachments.value}
    {#each matching(attachments.value, ({ request }) => request) as { task, request, files } (task)}
      <Panel title={request} testid="task-files">
        {#snippet controls()}
          <Button variant="quiet" size="small" icon="task" onclick={() => tasks.show(task)}>
            {t("files-open-task")}
          </Button>
        {/snippet}
        {@render lines(files, task)}
      </Panel>
    {:else}
      <p class="muted none">
        {attachments.value.length ? t("files-no-match") : t("files-no-attachments")}
      </p>
    {/each}
  {/if}
{/snippet}

{#snippet productList()}
  <div class="next">
    <h2>{t("files-products")}</h2>
    <p class="muted">{t("files-products-text")}</p>
  </div>
  {#if products.failure}
    <Notice tone="warn" {...products.failure} />
  {:else if !products.value}
    <Skeleton width="60%" />
  {:else}
    {#each matching(listed, ({ title }) => title) as product (product.id)}
      <Panel title={product.title} testid="product">
        {#snippet badges()}
          <bdi class="muted about">
            {product.workflow}{product.createdAt && ` · ${dateAndTime(product.createdAt)}`}
          </bdi>
        {/snippet}
        {#snippet controls()}<Download handle={product.id} label={t("files-save-all")} />{/snippet}
        {@render lines(product.files)}
      </Panel>
    {:else}
      <p class="muted none">
        {products.value.kind === "unsupported"
          ? t("files-unsupported")
          : listed.length
            ? t("files-no-match")
            : t("files-no-products")}
      </p>
    {/each}
  {/if}
{/snippet}

<Page title={t("files-title")}>
  {#snippet controls()}
    <SearchBox label={t("files-search")} bind:value={text} bind:this={search} />
    <Button variant="quiet" onclick={reload}>{t("files-refresh")}</Button>
  {/snippet}

  {@render attachmentList()}
  {#if products.value?.kind === "needs_plugin"}
    <p class="muted about next">{t("files-needs-plugin")}</p>
  {:else}
    {@render productList()}
  {/if}
</Page>

<style>
  h2 {
    font-size: 15px;
  }
  .next {
    margin-top: 16px;
  }
  .about {
    font-size: var(--text-sm);
  }
  .none {
    padding: 20px;
    border: 1px dashed var(--border-strong);
    border-radius: var(--radius);
    text-align: center;
  }
</style>
