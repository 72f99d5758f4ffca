<script lang="ts">
  import type { HTMLInputAttributes } from "svelte/elements";
  import { t } from "../lib/language";

  interface Props extends HTMLInputAttributes {
    label: string;
    help?: string;
    mono?: boolean;
    value: string;
  }

  let { label, help, mono = false, value = $bindable(), ...rest }: Props = $props();
  const id = $props.id();
  let wasSent = $state(false);
  const isMissing = $derived(wasSent && !value);

  /** The web view's own bubble is in the system's language and style. */
  function oninvalid(event: Event & { currentTarget: HTMLInputElement }) {
    event.preventDefault();
    wasSent = true;
    event.currentTarget.form?.querySelector<HTMLElement>("input:invalid")?.focus();
  }
</script>

<div>
  <label for={id}>{label}</label>
  <input
    {id}
    class={["control", { mono }]}
    dir="auto"
    autocomplete="off"
    spellcheck="false"
    aria-describedby={help && `${id}-help`}
    aria-invalid={isMissing}
    {oninvalid}
    oninput={() => (wasSent = false)}
    bind:value
    {...rest}
  />
  {#if isMissing}<p class="missing" role="alert">{t("field-missing")}</p>{/if}
  {#if help}<p id="{id}-help" class="muted">{help}</p>{/if}
</div>

<style>
  div {
    display: grid;
    gap: 4px;
  }
  label {
    font-weight: 500;
  }
  input {
    min-height: 32px;
  }
  .mono {
    font-family: var(--font-mono);
    font-size: var(--text-sm);
  }
  .missing {
    color: var(--bad);
  }
  p {
    font-size: var(--text-sm);
    line-height: 16px;
  }
</style>
