<!-- A list in titled groups, with one entry selected. The arrow keys move the selection. -->
<script lang="ts" generics="T extends { id: string }">
  import type { Snippet } from "svelte";
  import { innerHeight, innerWidth } from "svelte/reactivity/window";
  import { step } from "../lib/list";
  import { afterPaint } from "../lib/schedule";

  interface Props {
    label: string;
    groups: { title: string; entries: T[]; testid?: string }[];
    selected: string | undefined;
    /** Entries that are shown along with the selected one. */
    included?: string[];
    onselect: (id: string) => void;
    entry: Snippet<[T]>;
    footer?: Snippet;
  }

  let { label, groups, selected, included = [], onselect, entry, footer }: Props = $props();
  const uid = $props.id();
  const ids = $derived(groups.flatMap((group) => group.entries.map(({ id }) => id)));

  /** No entry is lower. */
  const ENTRY_HEIGHT = 48;
  /** New entries that lie below the screen are drawn once those on it have been painted. */
  let drawn = $state.raw<ReadonlySet<string>>(new Set());
  const first = $derived(new Set(ids.slice(0, (innerHeight.current ?? 0) / ENTRY_HEIGHT)));
  const isDue = ({ id }: T) => first.has(id) || drawn.has(id);
  $effect(() => {
    const all = new Set(ids);
    afterPaint(() => (drawn = all));
  });

  export function move(by: 1 | -1) {
    const next = step(ids, selected, by);
    if (next !== undefined) onselect(next);
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    move(event.key === "ArrowDown" ? 1 : -1);
  }

  /** Runs again when the width changes, since that can change the list's height. */
  function reveal(option: HTMLElement) {
    if (innerWidth.current) option.scrollIntoView({ block: "nearest" });
  }
</script>

<div class="scroll">
  <div
    role="listbox"
    tabindex="0"
    aria-label={label}
    aria-activedescendant={selected && `${uid}-${selected}`}
    {onkeydown}
  >
    {#each groups.filter((group) => group.entries.some(isDue)) as group (group.title)}
      <div role="group" aria-label={group.title} data-testid={group.testid}>
        <div class="title muted" aria-hidden="true">{group.title}</div>
        {#each group.entries.filter(isDue) as value (value.id)}
          <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the list holds the focus and takes the keys) -->
          <div
            id="{uid}-{value.id}"
            role="option"
            aria-selected={value.id === selected}
            class={{ included: included.includes(value.id) }}
            onclick={() => onselect(value.id)}
            {@attach value.id === selected && reveal}
          >
            {@render entry(value)}
          </div>
        {/each}
      </div>
    {/each}
  </div>
  {@render footer?.()}
</div>

<style>
  .scroll {
    min-height: 0;
    padding: 0 8px 8px;
    overflow-y: auto;
  }
  .title {
    padding: 12px 8px 4px;
    font-size: var(--text-sm);
    font-weight: 500;
  }
  [role="option"] {
    margin-top: 2px;
    padding: 8px;
    border-radius: var(--radius);
    cursor: pointer;
    -webkit-user-select: none;
    user-select: none;
  }
  [role="option"]:hover {
    background: var(--surface-hover);
  }
  [role="option"]:is([aria-selected="true"], .included) {
    background: var(--accent-tint);
  }
  [role="listbox"]:focus-visible:has([aria-selected="true"]) {
    outline: 0;
  }
  [role="listbox"]:focus-visible [aria-selected="true"] {
    outline: 2px solid var(--accent-text);
    outline-offset: -2px;
  }
</style>
