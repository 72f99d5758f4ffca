<!-- What a bundle's digests and signature come to together: whether it can be relied on. -->
<script lang="ts">
  import { onMount } from "svelte";
  import type { BundleView } from "../lib/bindings";
  import { ask } from "../lib/desk";
  import { Fetched } from "../lib/fetched.svelte";
  import { t } from "../lib/language";
  import Button from "../primitives/Button.svelte";
  import Notice from "../primitives/Notice.svelte";
  import type { Tone } from "../primitives/tone";
  import KeysDialog from "./KeysDialog.svelte";

  let { view, onkeys }: { view: BundleView; onkeys: () => void } = $props();
  const { verdict, signature } = $derived(view.inspection);
  const keys = new Fetched(() => ask("Keys", {}));
  const key = $derived("publicKey" in signature ? signature.publicKey : undefined);
  let offered = $state<string>();

  const [tone, message, hint] = $derived.by((): [Tone, string, string] => {
    const own = view.asWritten !== null;
    switch (verdict) {
      case "signed": {
        const name = keys.value?.trusted.find((trusted) => trusted.key === key)?.name ?? "…";
        const signed =
          key === keys.value?.own ? t("evidence-signed-own") : t("evidence-signed", { name });
        return ["good", signed, t("evidence-signed-hint")];
      }
      case "signedByStranger":
        return ["warn", t("evidence-stranger"), t("evidence-stranger-hint")];
      case "unsigned":
        return own
          ? ["neutral", t("evidence-own"), t("evidence-own-hint")]
          : ["warn", t("evidence-unsigned"), t("evidence-unsigned-hint")];
      case "changedAfterSigning":
        return ["bad", t("evidence-forged"), t("evidence-changed-hint")];
      case "changed":
        return own
          ? ["bad", t("evidence-rewritten"), t("evidence-rewritten-hint")]
          : ["bad", t("evidence-changed"), t("evidence-changed-hint")];
    }
  });

  function close() {
    offered = undefined;
    void keys.reload().then(onkeys);
  }

  onMount(() => void (key && keys.reload()));
</script>

<div>
  <Notice {tone} {message} {hint} code={verdict} testid="verdict">
    {#if verdict === "signedByStranger"}
      <Button size="small" data-testid="trust-this" onclick={() => (offered = key)}>
        {t("evidence-trust-this")}
      </Button>
    {/if}
  </Notice>
</div>

{#if offered}<KeysDialog {offered} onclose={close} />{/if}

<style>
  div :global(.message) {
    font-size: var(--text-prose);
    font-weight: 600;
  }
</style>
