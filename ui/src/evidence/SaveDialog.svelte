<!-- Says what a bundle would give away, and then saves it. -->
<script lang="ts">
  import { onMount, type Snippet } from "svelte";
  import type { SavedBundle } from "../lib/bindings";
  import { ask } from "../lib/desk";
  import { Fetched } from "../lib/fetched.svelte";
  import { list, sentences, t } from "../lib/language";
  import { Submission } from "../lib/notices.svelte";
  import { keyboardScroll } from "../lib/scroll";
  import { tracked, transfers } from "../lib/transfers.svelte";
  import Button from "../primitives/Button.svelte";
  import Dialog from "../primitives/Dialog.svelte";
  import Lines from "../primitives/Lines.svelte";
  import Notice from "../primitives/Notice.svelte";
  import ProgressBar from "../primitives/ProgressBar.svelte";

  interface Props {
    id: string;
    /** What to know before passing it on. */
    warning: Snippet;
    onsaved: (bundle: SavedBundle, hint: string) => void;
    onclose: () => void;
  }

  let { id, warning, onsaved, onclose }: Props = $props();
  const disclosure = new Fetched(() => ask("Disclosure", { id }));
  const transfer = $derived(transfers.get(id));
  const saving = new Submission();
  const disabled = $derived(!disclosure.value || !!transfer);
  const failure = $derived(saving.failure ?? disclosure.failure);

  async function write(sign: boolean) {
    const saved = await tracked(id, () => ask("SaveBundle", { id, sign }));
    if (!saved) return;
    const unsigned = sign && !saved.zip.publicKey;
    onsaved(saved, unsigned ? sentences([t("evidence-no-keyring"), saved.path]) : saved.path);
    onclose();
  }

  const save = (sign: boolean) => saving.run(() => write(sign));
  const saveWithNewKey = () => saving.run(() => ask("GiveUpKey", {}).then(() => write(true)));

  onMount(disclosure.reload);
</script>

<Dialog title={t("evidence-discloses")} width={620} testid="disclosure" {onclose}>
  {@render warning()}
  {#if disclosure.value}
    {const { items, others } = $derived(disclosure.value)}
    <p>{t("evidence-discloses-text")}</p>
    {#if items.length}
      <p>{t("evidence-discloses-items", { n: items.length })}</p>
      <div class="items" {@attach keyboardScroll}>
        <Lines entries={items} first={50}>
          {#snippet line({ title, parts })}
            <bdi class="truncate" {title}>{title}</bdi><span class="muted">{list(parts)}</span>
          {/snippet}
        </Lines>
      </div>
    {/if}
    {#if others.length}<div>
        {t("evidence-also")}
        <ul>
          {#each others as other, index (index)}<li>{other}</li>{/each}
        </ul>
      </div>{/if}
    <p class="muted">{t("evidence-never")}</p>
  {/if}
  {#if transfer}<ProgressBar
      label={t("evidence-working")}
      value={transfer.done}
      max={transfer.total ?? 0}
    />{/if}
  {#if failure}
    <Notice tone="bad" {...failure}>
      {#if failure.code === "signing_key_missing"}<Button size="small" onclick={saveWithNewKey}>
          {t("evidence-new-key")}
        </Button>{/if}
    </Notice>
  {/if}
  {#snippet buttons()}
    <Button {disabled} onclick={() => save(false)}>{t("evidence-save-unsigned")}</Button>
    <Button variant="primary" {disabled} data-testid="sign-and-save" onclick={() => save(true)}>
      {t("evidence-sign-and-save")}
    </Button>
  {/snippet}
</Dialog>

<style>
  .items {
    min-width: 0;
    max-height: 34vh;
    padding: 16px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    overflow-y: auto;
  }
  ul {
    padding-inline-start: 20px;
  }
  span {
    font-size: var(--text-sm);
  }
</style>
