<!-- Whether the files are as listed, and who signed that list. Neither implies the other. -->
<script lang="ts">
  import { onMount } from "svelte";
  import type { BundleView } from "../lib/bindings";
  import { ask } from "../lib/desk";
  import { Fetched } from "../lib/fetched.svelte";
  import Button from "../primitives/Button.svelte";
  import Notice from "../primitives/Notice.svelte";
  import KeysDialog from "./KeysDialog.svelte";
  import { words } from "./words";

  let { view, onkeys }: { view: BundleView; onkeys: () => void } = $props();
  const { signature, digestsMatch, problems, sealed, files } = $derived(view.inspection);
  const keys = new Fetched(() => ask("Keys", {}));
  const message = $derived(words.signatures[signature.state]);
  let offered = $state<string>();
  const PROBLEMS_NAMED = 3;

  function close() {
    offered = undefined;
    void keys.reload().then(onkeys);
  }

  onMount(() => void keys.reload());
</script>

<div class={["verdicts", { stacked: signature.state === "unknownKey" }]}>
  {#if !digestsMatch}
    {const hint = $derived(
      problems
        .slice(0, PROBLEMS_NAMED)
        .map((problem) => problem.message)
        .join(" "),
    )}
    <Notice tone="bad" message={words.mismatch} {hint} testid="digests" />
  {:else if view.asWritten === false}
    <Notice tone="bad" message={words.rewritten} hint={words.rewrittenHint} testid="digests" />
  {:else}
    <Notice
      tone="good"
      message={words.match}
      hint={sealed ? words.matchHint(files.length) : words.unsealedHint}
      testid="digests"
    />
  {/if}
  {#if signature.state === "trusted"}
    {const name = $derived(
      keys.value?.trusted.find(({ key }) => key === signature.publicKey)?.name,
    )}
    <Notice
      tone={digestsMatch ? "good" : "neutral"}
      {message}
      hint={digestsMatch ? words.trustedHint(name ?? "") : words.signedListOnly}
      testid="signature"
    />
  {:else if signature.state === "unknownKey"}
    <Notice tone="warn" {message} hint={words.unknownHint} testid="signature">
      <Button size="small" data-testid="trust-this" onclick={() => (offered = signature.publicKey)}>
        {words.trustThis}
      </Button>
    </Notice>
  {:else if signature.state === "bad"}
    <Notice tone="bad" {message} hint={signature.reason} testid="signature" />
  {:else if view.asWritten && digestsMatch}
    <Notice tone="neutral" message={words.own} hint={words.ownHint} testid="signature" />
  {:else}
    <Notice tone="neutral" {message} hint={words.unsignedHint} testid="signature" />
  {/if}
</div>

{#if offered}<KeysDialog {offered} onclose={close} />{/if}

<style>
  .verdicts {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(260px, 100%), 1fr));
    gap: 8px;
  }
  .stacked {
    grid-template-columns: minmax(0, 1fr);
  }
</style>
