<!-- A text box that grows with its text. -->
<script lang="ts">
  import type { HTMLTextareaAttributes } from "svelte/elements";
  import { fromInputMethod, isDeliberateEnter } from "../lib/keys";

  interface Props extends HTMLTextareaAttributes {
    label: string;
    value: string;
    /** Enter makes a new line, and only Mod+Enter confirms. */
    multiline?: boolean;
    onconfirm: () => void;
    onescape?: () => void;
  }

  let {
    label,
    value = $bindable(),
    multiline = false,
    onconfirm,
    onescape,
    ...rest
  }: Props = $props();

  function onkeydown(event: KeyboardEvent) {
    const confirms = event.ctrlKey || event.metaKey || !(multiline || event.shiftKey);
    if (isDeliberateEnter(event) && confirms) {
      event.preventDefault();
      onconfirm();
    } else if (event.key === "Escape" && !fromInputMethod(event) && onescape) {
      event.preventDefault();
      onescape();
    }
  }
</script>

<div data-text="{value} ">
  <textarea class="control" rows="1" dir="auto" aria-label={label} bind:value {onkeydown} {...rest}
  ></textarea>
</div>

<style>
  /* An unseen copy of the text sets the height. */
  div {
    position: relative;
    min-width: 0;
  }
  div::after {
    display: block;
    box-sizing: border-box;
    max-height: 40vh;
    padding: 6px 9px;
    overflow: hidden;
    content: attr(data-text);
    overflow-wrap: anywhere;
    visibility: hidden;
    white-space: pre-wrap;
  }
  textarea {
    position: absolute;
    height: 100%;
    padding: 5px 8px;
  }
  textarea:placeholder-shown {
    overflow: hidden;
    white-space: nowrap;
  }
</style>
