<!-- One value. Known, empty, possibly cut and unreadable each look different. -->
<script lang="ts">
  import type { ValueView } from "../lib/bindings";
  import { t } from "../lib/language";
  import Icon from "../primitives/Icon.svelte";
  import type { Around } from "./reveal";
  import Revealed from "./Revealed.svelte";

  interface Props {
    value: ValueView;
    side: "old" | "new" | "plain";
    /** Read aloud, and shown too with `captioned`. */
    caption: string;
    captioned?: boolean;
    mono?: boolean;
  }

  let { value, side, caption, captioned = false, mono = false }: Props = $props();
  const state = $derived(value.state === "known" && !value.spans.length ? "empty" : value.state);
  /** Marking every word of a value says no more than its tint does. */
  const whole = $derived(
    value.state !== "unreadable" &&
      value.spans.every(({ text, changed }) => changed && text.trim()),
  );
  const around = (spans: { text: string }[], index: number): Around => [
    spans[index - 1]?.text ?? "",
    spans[index + 1]?.text ?? "",
  ];
  const signs = { old: "−", new: "+", plain: "" };
</script>

<div class={["value", side, state]} data-testid="value-{side}" data-state={state}>
  <span class={captioned ? "caption" : "spoken"}>{caption}</span>
  {#if !captioned}<span class="sign" aria-hidden="true">{signs[side]}</span>{/if}
  {#if value.state === "unreadable"}
    <span class="absent" title={t("diff-unreadable-help")}>
      <Icon name="hidden" size={14} />{t("diff-unreadable")}
    </span>
  {:else if state === "empty"}
    <span class="absent">{t("diff-empty")}</span>
  {:else}
    <!-- prettier-ignore -->
    <div class={["text", { mono, whole }]} dir="auto">{#each value.spans as { text, changed }, index (index)}{#if !changed}<Revealed {text} />{:else if side === "new"}<ins><Revealed {text} changed around={around(value.spans, index)} /></ins>{:else}<del><Revealed {text} changed around={around(value.spans, index)} /></del>{/if}{/each}{#if state === "cut"}<span class="more" title={t("diff-cut-help")}>… {t("diff-cut")}</span>{/if}</div>
  {/if}
</div>

<style>
  .value {
    display: flex;
    gap: 6px;
    min-width: 0;
    padding: 4px 8px;
    border-radius: var(--radius-sm);
    background: var(--surface-sunken);
  }
  .old {
    --sign: var(--bad);
    background: var(--diff-remove);
  }
  .new {
    --sign: var(--good);
    background: var(--diff-add);
  }
  .old.empty {
    --sign: transparent;
    background: var(--surface-sunken);
  }
  .value.unreadable {
    --sign: var(--warn);
    background: repeating-linear-gradient(-45deg, var(--warn-tint) 0 6px, transparent 6px 12px);
  }
  .sign,
  .caption {
    flex: none;
    width: 8px;
    color: var(--sign, var(--text-muted));
    -webkit-user-select: none;
    user-select: none;
  }
  .caption {
    width: 78px;
    font-size: var(--text-sm);
    font-weight: 500;
  }
  .text {
    flex: 1;
    min-width: 0;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
  .whole {
    --diff-add-word: none;
    --diff-remove-word: none;
  }
  .absent {
    display: flex;
    align-items: center;
    align-self: start;
    gap: 6px;
    color: var(--text-muted);
  }
  /* Chinese and Japanese have no italics, only slanted imitations. */
  .empty .absent:lang(en) {
    font-style: italic;
  }
  .unreadable .absent {
    color: var(--warn);
    font-weight: 500;
  }
  .more {
    margin-inline-start: 4px;
    padding: 0 6px;
    border: 1px dashed var(--warn);
    border-radius: var(--radius-sm);
    background: var(--warn-tint);
    color: var(--warn);
    font: 500 var(--text-sm) var(--font);
    white-space: nowrap;
  }
</style>
