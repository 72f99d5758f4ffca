<!-- The researcher's public key, and the keys that they trust. `offered` signed a bundle,
  and is never shown: it is trusted only when the sender's own copy is pasted. -->
<script lang="ts">
  import { onMount } from "svelte";
  import { ask } from "../lib/desk";
  import { Fetched } from "../lib/fetched.svelte";
  import { t } from "../lib/language";
  import { Submission } from "../lib/notices.svelte";
  import Button from "../primitives/Button.svelte";
  import CopyText from "../primitives/CopyText.svelte";
  import Dialog from "../primitives/Dialog.svelte";
  import Notice from "../primitives/Notice.svelte";
  import TextField from "../primitives/TextField.svelte";

  interface Props {
    offered?: string;
    onchange?: () => void;
    onclose: () => void;
  }

  let { offered, onchange, onclose }: Props = $props();
  const fetched = new Fetched(() => ask("Keys", {}));
  const changing = new Submission();
  const keys = $derived(fetched.value);
  const failure = $derived(changing.failure ?? fetched.failure);
  let key = $state("");
  let mismatch = $state(false);
  let name = $state("");
  const others = $derived(keys?.trusted.filter(({ key }) => key !== keys?.own) ?? []);

  const distrust = (key: string) =>
    changing.run(() => ask("DistrustKey", { key }).then(fetched.reload).then(onchange));

  function trust(event: SubmitEvent) {
    event.preventDefault();
    mismatch = !!offered && !key.replace(/\s/g, "").includes(offered);
    if (mismatch) return;
    void changing.run(async () => {
      await ask("TrustKey", { key: offered ?? key, name })
        .then(fetched.reload)
        .then(onchange);
      if (offered) onclose();
      else key = name = "";
    });
  }

  onMount(fetched.reload);
</script>

<Dialog
  title={offered ? t("evidence-match-title") : t("evidence-keys")}
  width={560}
  testid="keys-dialog"
  {onclose}
>
  {#if offered}
    <p>{t("evidence-match-text")}</p>
  {:else}
    <section>
      <h3>{t("evidence-own-key")}</h3>
      <p class="muted">{keys?.own ? t("evidence-own-key-text") : t("evidence-no-own-key")}</p>
      {#if keys?.own}<CopyText text={keys.own} />{/if}
    </section>
    <section>
      <h3>{t("evidence-trusted")}</h3>
      {#each others as { key, name } (key)}
        <div class="key">
          <div><bdi>{name}</bdi><br /><code class="muted">{key}</code></div>
          <Button
            variant="quiet"
            size="small"
            icon="trash"
            label={t("evidence-remove")}
            onclick={() => distrust(key)}
          />
        </div>
      {:else}
        <p class="muted">{t("evidence-none-trusted")}</p>
      {/each}
    </section>
  {/if}
  <form onsubmit={trust} oninput={() => (mismatch = false)}>
    <TextField
      label={t("evidence-key")}
      help={t("evidence-key-help")}
      mono
      required
      data-testid="key-text"
      bind:value={key}
    />
    {#if mismatch}
      <Notice
        tone="bad"
        testid="key-mismatch"
        message={t("evidence-mismatch")}
        hint={t("evidence-mismatch-hint")}
      />
    {/if}
    <TextField label={t("evidence-whose")} required data-testid="key-name" bind:value={name} />
    {#if failure}<Notice tone="bad" {...failure} />{/if}
    <div class="end">
      <Button type="submit" variant="primary" data-testid="trust">{t("evidence-trust")}</Button>
    </div>
  </form>
</Dialog>

<style>
  section,
  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
  }
  form {
    gap: 16px;
  }
  .key {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 8px;
  }
  .end {
    justify-self: end;
  }
</style>
