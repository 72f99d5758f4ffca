<!-- Above an entry: what has become of it, with the way to whatever did that. -->
<script lang="ts">
  import type { ChangedInZotero } from "../lib/bindings";
  import { ask } from "../lib/desk";
  import { Fetched } from "../lib/fetched.svelte";
  import { follow } from "../lib/follow";
  import { t } from "../lib/language";
  import Icon from "../primitives/Icon.svelte";
  import { fateIcons, sequelsOf } from "./fate";
  import { listing } from "./listing.svelte";

  /** Zotero is not asked about an entry that the researcher only passes over. */
  const PAUSE_MS = 300;

  let { id }: { id: string } = $props();
  let inZotero = $state.raw<ChangedInZotero | "unknown">();

  /** Only for an entry that a link led to, beyond the list. */
  const unlisted = new Fetched(async () => (listing.entry ? undefined : ask("Fate", { id })));
  const fate = $derived(listing.entry?.fate ?? unlisted.value);
  const sequels = $derived(fate ? sequelsOf(fate) : []);
  const news = $derived(JSON.stringify(fate));
  follow(unlisted.reload, "proposal");

  $effect(() => {
    if (!listing.entry) void unlisted.reload();
  });

  $effect(() => {
    if (!news) return;
    const timer = setTimeout(async () => {
      inZotero = await ask("ChangedInZotero", { id }).catch(() => "unknown" as const);
    }, PAUSE_MS);
    return () => clearTimeout(timer);
  });
</script>

<div class="fate" role="status" data-testid="fate" data-compared={inZotero !== undefined}>
  {#each sequels as { kind, id: other } (kind)}
    <p data-testid="fate-{kind}">
      <Icon name={fateIcons[kind]} size={14} />
      <strong>{t(`history-fate-${kind}`)}</strong>
      {#if other}
        <button class="link" onclick={() => listing.show(other)}>
          {t(`history-open-${kind === "partly-undone" ? "undone" : kind}`)}
        </button>
      {/if}
    </p>
  {/each}
  {#if inZotero === "unknown"}
    <p class="muted" data-testid="fate-unknown">
      <Icon name="unknown" size={14} />{t("history-not-compared")}
    </p>
  {:else if inZotero}
    {const { rows, read, written } = $derived(inZotero)}
    {#if rows.length}
      <p data-testid="fate-in-zotero">
        <Icon name="edit" size={14} />
        <strong>{t("history-changed-in-zotero", { n: rows.length })}</strong>
        <button class="link" onclick={() => listing.show(id, rows)}>
          {t("history-open-rows", { n: rows.length })}
        </button>
      </p>
    {/if}
    {#if read < written}
      <p class="muted">
        <Icon name="info" size={14} />{t("history-compared-some", { read, written })}
      </p>
    {/if}
  {/if}
</div>

<style>
  .fate {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-items: center;
    gap: 2px 24px;
  }
  .fate:has(p) {
    min-height: var(--bar);
    padding: 6px var(--gutter);
    border-bottom: 1px solid var(--border);
    background: var(--accent-tint);
  }
  p {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 6px;
  }
  strong {
    margin-inline-end: 2px;
    font-weight: 600;
  }
</style>
