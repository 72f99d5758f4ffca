<!-- Proposals as one virtual list, so that 20,000 rows cost what one screen of them does. -->
<script lang="ts">
  import "./marks.css";
  import { onMount, tick, untrack } from "svelte";
  import { SvelteSet } from "svelte/reactivity";
  import { Virtualizer, type VirtualizerHandle } from "virtua/svelte";
  import Tree from "../cards/Tree.svelte";
  import { provide } from "../frame/actions";
  import { t } from "../lib/language";
  import { afterPaint } from "../lib/schedule";
  import OverlapNotice from "../review/OverlapNotice.svelte";
  import ProposalHeader from "../review/ProposalHeader.svelte";
  import type { LoadedReview } from "../review/review.svelte";
  import BlockHead from "./BlockHead.svelte";
  import BlockLineView from "./BlockLineView.svelte";
  import Cell from "./Cell.svelte";
  import KindHead from "./KindHead.svelte";
  import { Lens } from "./lens.svelte";
  import { linesOf, rowsOf, seek, type Line, type RowsLine } from "./lines";
  import Tools from "./Tools.svelte";

  type DiffLine = RowsLine<LoadedReview>;

  /** The gap above a card, and the height of the pinned head with it. */
  const CARD_GAP = 12;
  const PINNED_HEIGHT = 66;
  /** How far lines are drawn beyond the screen. A new screen waits only for one that Tab can reach. */
  const BUFFER = 300;
  const BUFFER_AT_FIRST = 40;
  /** Once scrolling rests, the others follow about one at a time, so that no key waits for all. */
  const BUFFER_STEP = 65;
  const BUFFER_PAUSE_MS = 8;
  /** About a screen of lines. */
  const STRETCH = 30;

  let { reviews, atRows }: { reviews: LoadedReview[]; atRows?: number[] } = $props();
  let list = $state<VirtualizerHandle>();
  let scroller = $state<HTMLElement>();
  let offset = $state(0);
  /** Scroll events in a row that each passed half a screen, as when the scrollbar is dragged. */
  let leaps = $state(0);
  /** Lines that last one frame are only outlined: whole ones pile up faster than they are freed. */
  const racing = $derived(leaps > 1);
  let buffer = $state(BUFFER_AT_FIRST);
  let hasRested = $state(false);
  let cursorKey = $state<string>();

  const flipped = new SvelteSet<string>();
  // The pane makes a new list for other proposals.
  const lenses = untrack(() => reviews.map((review) => new Lens(review)));
  const lensOf = (review: LoadedReview) => lenses[reviews.indexOf(review)] as Lens;
  const pointed = $derived(atRows?.join());
  $effect.pre(() => {
    const rows = pointed ? pointed.split(",").map(Number) : undefined;
    untrack(() => lenses[0]?.pointAt(rows));
  });
  const lines = $derived(linesOf(lenses, flipped));
  /** A search box keeps its caret, however far the list is scrolled. */
  const toolLines = $derived(
    lenses.map(({ review }) => indexOf(`${review.id}/tools`)).filter((index) => index >= 0),
  );
  const rowsLine = (line: Line<LoadedReview> | undefined) =>
    line && "row" in line ? line : undefined;
  const cursorIndex = $derived(indexOf(cursorKey));
  const cursor = $derived(rowsLine(lines[cursorIndex]));

  /** The row that the keys act on: on a card's head, its first. */
  const cursorRow = $derived.by(() => {
    const line = cursor?.kind === "head" ? rowsLine(lines[cursorIndex + 1]) : cursor;
    if (line?.kind === "kind") return line.of.alike ? line : undefined;
    return line && ["row", "member", "sample", "cell"].includes(line.kind) ? line : undefined;
  });

  const topIndex = $derived(list?.findItemIndex(offset) ?? 0);
  /** Such lines are keyed by their place on screen, so that each frame reuses the last one's. */
  const isPassing = (line: Line<LoadedReview>) => racing && "row" in line && line.key !== cursorKey;

  // Once the list is scrolled, rows arrive before their lines do, and those are drawn only once.
  const stretch = $derived(offset && !racing ? Math.floor(topIndex / STRETCH) : undefined);
  $effect(() => {
    if (stretch === undefined) return;
    const near = lines.slice(Math.max(0, stretch - 1) * STRETCH, (stretch + 3) * STRETCH);
    for (const review of reviews) {
      const own = near.flatMap((line) => (line.review === review && "row" in line ? line.row : []));
      review.rows.expect(own);
    }
  });

  $effect(() => {
    if (!hasRested || buffer >= BUFFER) return;
    const timer = setTimeout(() => (buffer += BUFFER_STEP), BUFFER_PAUSE_MS);
    return () => clearTimeout(timer);
  });

  /** The line at the top of the view, once the head of its block has scrolled out. */
  const pinned = $derived.by(() => {
    if (!list || !offset || racing) return undefined;
    const index = list.findItemIndex(offset);
    const line = lines[index];
    if (!line || !("block" in line)) return undefined;
    if (line.kind !== "head") return line;
    return line.last || offset < list.getItemOffset(index) + CARD_GAP ? undefined : line;
  });

  function indexOf(key: string | undefined): number {
    return key ? lines.findIndex((line) => line.key === key) : -1;
  }

  function onscroll(top: number) {
    leaps = list && Math.abs(top - offset) > list.getViewportSize() / 2 ? leaps + 1 : 0;
    offset = top;
    buffer = leaps ? BUFFER_AT_FIRST : BUFFER;
    hasRested = false;
  }

  function onscrollend() {
    leaps = 0;
    hasRested = true;
  }

  async function switchForm(lens: Lens) {
    lens.wantsCards = !lens.wantsCards;
    // A new list takes itself to be at the top.
    scroller?.scrollTo({ top: 0 });
    onscroll(0);
    await tick();
    const { id } = lens.review;
    if (lens !== lenses[0]) list?.scrollToIndex(indexOf(`${id}/tools`));
    afterPaint(() =>
      scroller?.querySelector<HTMLElement>(`[data-tools="${id}"] > button`)?.focus(),
    );
  }

  function flip(key: string) {
    if (!flipped.delete(key)) flipped.add(key);
  }

  /** Opens or closes the line, or the card that it is in. */
  async function fold(line: DiffLine) {
    const head = "block" in line && line.kind !== "members" ? line.head : line.key;
    const scrolledPast = pinned?.head === head;
    flip(head);
    cursorKey = head;
    await tick();
    if (scrolledPast) list?.scrollToIndex(indexOf(head));
    // A line of the table and its card are different elements.
    if (document.activeElement === document.body) focus(head);
  }

  const element = (key: string) =>
    scroller?.querySelector<HTMLElement>(`[data-line="${CSS.escape(key)}"]`);

  /** A line is hidden, and takes no focus, until the list has measured it. */
  const focus = (key: string) =>
    afterPaint(() => cursor?.key === key && element(key)?.focus({ preventScroll: true }));

  function move(by: 1 | -1, test: (line: DiffLine) => boolean, wraps = false) {
    if (!list) return;
    const from = cursor ? cursorIndex : list.findItemIndex(offset);
    let index = seek(lines, from, by, test);
    if (index < 0 && wraps) index = seek(lines, by > 0 ? -1 : lines.length, by, test);
    const line = lines[index];
    if (!line) return;
    cursorKey = line.key;
    const above = "block" in line && line.kind !== "head" ? PINNED_HEIGHT : 0;
    const top = list.getItemOffset(index);
    const below = top + list.getItemSize(index) + PINNED_HEIGHT > offset + list.getViewportSize();
    // However far a key takes the list, it is read there.
    leaps = 0;
    if (top - above < offset || below) list.scrollToIndex(index, { offset: -above });
    focus(line.key);
  }

  async function edit(line: DiffLine) {
    const { review, kind, row } = line;
    const asOne = kind === "sample" || kind === "kind";
    if (kind === "cell") flip(line.key);
    review.startDraft(asOne ? rowsOf(line) : [row], asOne);
    const key = kind === "cell" ? `${line.key}/row/${row}` : line.key;
    const caret = () => element(key)?.querySelector("textarea")?.focus();
    await tick();
    caret();
    afterPaint(() => {
      if (kind === "cell") caret();
      element(key)?.querySelector(".editor")?.scrollIntoView({ block: "nearest" });
    });
  }

  function search() {
    const { id } = cursor?.review ?? lenses.find((lens) => lens.hasTools)?.review ?? {};
    const box = scroller?.querySelector<HTMLInputElement>(`[data-tools="${id}"] input`);
    box?.select();
    box?.focus();
  }

  const among =
    (...kinds: DiffLine["kind"][]) =>
    (line: DiffLine) =>
      kinds.includes(line.kind);
  const isItem = among("head", "kind", "more", "urgent", "cell");
  const isRow = among("picture", "row", "members", "member", "cell");
  const toUrgent = (by: 1 | -1) => move(by, (line) => line.urgent, true);

  provide(() => ({
    nextItem: () => move(1, isItem),
    previousItem: () => move(-1, isItem),
    nextRow: () => move(1, isRow),
    previousRow: () => move(-1, isRow),
    nextFlagged: reviews.some(({ urgent }) => urgent.size) && (() => toUrgent(1)),
    previousFlagged: reviews.some(({ urgent }) => urgent.size) && (() => toUrgent(-1)),
    searchRows: toolLines.length > 0 && search,
    tick: cursor?.review.pending && (() => cursor.review.toggle(rowsOf(cursor))),
    tickAll:
      reviews.some((review) => review.pending) &&
      (() => lenses.forEach(({ review, only }) => review.toggle(only && [...only]))),
    edit: cursorRow?.review.pending && (() => edit(cursorRow)),
    fold: cursor && (() => fold(cursor)),
    source:
      cursorRow?.kind === "row" &&
      cursorRow.review.isNote(cursorRow.row) &&
      (() => cursorRow.review.toggleSource(cursorRow.row)),
    back: lenses.some(({ only }) => only) && (() => lenses.forEach((lens) => lens.pointAt())),
  }));

  onMount(() => {
    const ids = reviews.map(({ id }) => id);
    // The list draws no line before it has measured its own height, which takes the first frame.
    const mark = () => ids.forEach((id) => performance.mark("diff-painted", { detail: id }));
    requestAnimationFrame(() => afterPaint(mark));
  });
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a scrolling region has to take the keyboard) -->
<div
  class="scroller"
  role="region"
  tabindex="0"
  aria-label={t("diff-changes")}
  data-testid="diff"
  bind:this={scroller}
>
  <div class="pin">
    {#if pinned}
      {const line = $derived(pinned)}
      <div class="pinned" data-testid="pinned-head">
        <BlockHead {line} collapsed={false} onflip={() => fold(line)} />
      </div>
    {/if}
  </div>
  <!-- A list keeps the size that it first expects of a line. With a summary's, it would draw two screens of cards for one. -->
  {#key lenses.map(({ wantsCards }) => wantsCards).join()}
    <Virtualizer
      data={lines}
      getKey={(line, index) => (isPassing(line) ? index - topIndex : line.key)}
      itemSize={lenses.every(({ asCards }) => asCards) ? 62 : 32}
      bufferSize={buffer}
      keepMounted={cursor ? [...toolLines, cursorIndex] : toolLines}
      {onscroll}
      {onscrollend}
      bind:this={list}
    >
      {#snippet children(line, index)}
        {#if line.kind === "header"}
          {const { review } = $derived(line)}
          <div class={{ following: index > 0 }}>
            <ProposalHeader view={review.view} />
            <OverlapNotice {review} onshow={(rows) => lensOf(review).pointAt(rows)} />
            {#if review.hasTree}<Tree {review} />{/if}
          </div>
        {:else if !("row" in line)}
          {const lens = $derived(lensOf(line.review))}
          <Tools {lens} onurgent={() => toUrgent(1)} onswitch={() => switchForm(lens)} />
        {:else if isPassing(line)}
          <div class="passing" style:height="{list?.getItemSize(index)}px"></div>
        {:else}
          {const first = $derived(rowsLine(lines[index - 1])?.last ?? true)}
          {const onflip = () => fold(line)}
          {const onedit = () => edit(line)}
          <!-- Each line draws its share of the border around its block or table. -->
          <div
            class={["diff-line", { first, last: line.last, current: line.key === cursorKey }]}
            tabindex="-1"
            data-line={line.key}
            data-testid="diff-{line.kind}"
            data-row={line.row}
            onfocusin={() => (cursorKey = line.key)}
          >
            {#if "block" in line}
              <BlockLineView {line} {onflip} {onedit} />
            {:else if line.kind === "cell"}
              <Cell review={line.review} id={line.row} labelled={line.labelled} {onflip} />
            {:else}
              <KindHead {line} {onflip} {onedit} />
            {/if}
          </div>
        {/if}
      {/snippet}
    </Virtualizer>
  {/key}
</div>

<style>
  .scroller {
    flex: 1;
    min-height: 0;
    padding: 0 max(var(--gutter), (100% - var(--measure)) / 2) 24px;
    outline-offset: -2px;
    overflow: hidden auto;
  }
  .pin {
    position: sticky;
    top: 0;
    z-index: 2;
    height: 0;
  }
  .pinned {
    border: 1px solid var(--border);
    border-top: 0;
  }
  .passing {
    border: 1px solid var(--border);
    border-top: 0;
    background: linear-gradient(var(--surface-pressed) 0 0) 40px 50% / 45% 10px no-repeat;
  }
  .following {
    margin-top: 28px;
    border-top: 1px solid var(--border-strong);
  }
</style>
