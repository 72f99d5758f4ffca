<!-- Shows what setting a client up, or taking that out, would change, and then does it. -->
<script lang="ts">
  import { onMount } from "svelte";
  import type { AgentView } from "../lib/bindings";
  import { ask } from "../lib/desk";
  import { Fetched } from "../lib/fetched.svelte";
  import { t } from "../lib/language";
  import { Submission } from "../lib/notices.svelte";
  import Button from "../primitives/Button.svelte";
  import Dialog from "../primitives/Dialog.svelte";
  import Notice from "../primitives/Notice.svelte";

  interface Props {
    agent: AgentView;
    remove: boolean;
    onclose: () => void;
  }

  let { agent, remove, onclose }: Props = $props();
  const { id, name } = $derived(agent);
  const changes = new Fetched(() => ask("PreviewSetup", { id, remove }));
  const writing = new Submission();
  let done = $state(false);
  const failure = $derived(writing.failure ?? changes.failure);

  const write = () =>
    writing.run(async () => {
      await ask("SetClientUp", { id, remove });
      done = true;
    });

  onMount(changes.reload);
</script>

<Dialog
  title={remove ? t("agents-unset-title", { name }) : t("agents-setup-title", { name })}
  width={640}
  testid="client-setup"
  {onclose}
>
  {#if done}
    <Notice tone="good" testid="client-set-up" message={t("agents-restart", { name })} />
  {:else}
    <p>{remove ? t("agents-unset-text", { name }) : t("agents-setup-text", { name })}</p>
    {#each changes.value ?? [] as { path, part, adds } (path)}
      <section>
        <h3>{adds === null ? t(`agents-remove-${part}`) : t(`agents-write-${part}`)}</h3>
        <p class="mono muted" dir="ltr">{path}</p>
        {#if adds !== null}
          <details>
            <summary class="link">{t("agents-added-text")}</summary>
            <pre lang="en" dir="ltr">{adds.trim()}</pre>
          </details>
        {/if}
      </section>
    {/each}
    {#if failure}<Notice tone="bad" {...failure} />{/if}
  {/if}
  {#snippet buttons()}
    <Button variant={done ? "primary" : "plain"} data-testid="close-setup" onclick={onclose}>
      {done ? t("close") : t("cancel")}
    </Button>
    {#if !done}
      <Button variant="primary" disabled={!changes.value} data-testid="write-setup" onclick={write}>
        {remove ? t("agents-remove") : t("agents-write")}
      </Button>
    {/if}
  {/snippet}
</Dialog>

<style>
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 2px;
    overflow-wrap: anywhere;
  }
  summary {
    width: fit-content;
    font-size: var(--text-sm);
  }
  pre {
    margin-top: 6px;
    padding: 8px 12px;
    border-radius: var(--radius);
    background: var(--diff-add);
    line-height: 18px;
    white-space: pre-wrap;
  }
</style>
