<script lang="ts">
  import type { HTMLInputAttributes } from "svelte/elements";

  interface Props extends HTMLInputAttributes {
    label: string;
    checked: boolean;
    mixed?: boolean;
    ontick: (checked: boolean) => void;
  }

  let { label, checked, mixed = false, ontick, ...rest }: Props = $props();
</script>

<label>
  <input
    type="checkbox"
    aria-label={label}
    bind:checked={() => checked, ontick}
    indeterminate={mixed}
    {...rest}
  />
</label>

<style>
  /* The padding widens the target without moving the box. */
  label {
    display: flex;
    flex: none;
    margin: -6px;
    padding: 6px;
    cursor: pointer;
  }
  input {
    position: relative;
    width: 16px;
    height: 16px;
    border: 1px solid var(--border-control);
    border-radius: var(--radius-sm);
    appearance: none;
    background: var(--surface);
    cursor: inherit;
    forced-color-adjust: none;
  }
  input:checked,
  input:indeterminate {
    border-color: var(--accent);
    background: var(--accent);
  }
  /* Always there, so that ticking a screenful changes colours and moves nothing. */
  input::before {
    position: absolute;
    inset: 1px;
    clip-path: polygon(14% 55%, 24% 45%, 41% 62%, 77% 23%, 87% 33%, 41% 83%);
    content: "";
  }
  input:indeterminate::before {
    clip-path: inset(5px 2px);
  }
  input:is(:checked, :indeterminate)::before {
    background: var(--text-on-accent);
  }
</style>
