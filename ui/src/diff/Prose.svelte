<!-- A note with its insertions and deletions in place. This is the window's only use of HTML. -->
<script lang="ts">
  import { t } from "../lib/language";
  import { keyboardScroll } from "../lib/scroll";
  import { reveal, type Around, type Piece } from "./reveal";

  /** HTML drops a space at the edge of a block, so in a note one at an edge needs no sign. */
  const MID_SENTENCE: Around = ["a", "a"];
  /** A longer change is not about its spacing, so only truly invisible characters get a sign. */
  const SENTENCE = 200;
  /** From this length, paragraphs are laid out only as they come into view. */
  const LONG = 20_000;

  /** `html` must come from the desk, which has sanitised it. */
  let { html }: { html: string } = $props();

  function draw(root: HTMLElement) {
    root.innerHTML = html;
    for (const block of root.querySelectorAll(
      "p, li, h1, h2, h3, h4, h5, h6, td, th, blockquote",
    )) {
      block.setAttribute("dir", "auto");
    }
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const texts: Text[] = [];
    while (walker.nextNode()) texts.push(walker.currentNode as Text);
    const written = texts.filter(({ data }) => data.trim());
    root.toggleAttribute(
      "data-new",
      written.length > 0 && written.every((text) => text.parentElement?.closest("ins")),
    );
    for (const fold of root.querySelectorAll<HTMLElement>("details.unchanged")) {
      const n = Number(fold.dataset.paragraphs);
      fold.querySelector("summary")?.append(t("diff-unchanged-paragraphs", { n }));
    }
    for (const text of texts) {
      const small = text.length <= SENTENCE && !!text.parentElement?.closest("ins, del");
      const pieces = reveal(text.data, small, MID_SENTENCE);
      if (!pieces.some((piece) => piece.sign)) continue;
      const fragment = document.createDocumentFragment();
      for (const piece of pieces) fragment.append(nodeFor(piece));
      text.replaceWith(fragment);
    }
  }

  function nodeFor({ text, sign, title = "" }: Piece): Node | string {
    if (!sign) return text;
    const span = Object.assign(document.createElement("span"), { textContent: text, title });
    span.dataset.sign = sign;
    return span;
  }
</script>

<div
  class={["prose", { long: html.length > LONG }]}
  dir="auto"
  data-testid="prose"
  {@attach draw}
  {@attach keyboardScroll}
></div>

<style>
  .prose {
    padding: 10px 14px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    overflow-x: auto;
    font-size: var(--text-prose);
    line-height: 1.5;
    overflow-wrap: anywhere;
  }
  .long :global(p) {
    content-visibility: auto;
    contain-intrinsic-block-size: auto 6em;
  }
  .prose :global {
    :is(p, ul, ol, blockquote, pre, table, h1, h2, h3, h4, h5, h6):not(:first-child) {
      margin-top: 8px;
    }
    details {
      margin-top: 8px;
    }
    summary {
      padding: 1px 8px;
      border-radius: var(--radius-sm);
      background: var(--surface-hover);
      color: var(--text-muted);
      font-size: var(--text-sm);
      cursor: pointer;
    }
    del + ins {
      margin-inline-start: 2px;
    }
    h1 {
      font-size: 17px;
    }
    h2 {
      font-size: 15px;
    }
    ul,
    ol {
      padding-inline-start: 22px;
    }
    blockquote {
      padding-inline-start: 12px;
      border-inline-start: 3px solid var(--border-strong);
    }
    pre {
      white-space: pre-wrap;
    }
    table {
      border-collapse: collapse;
    }
    td,
    th {
      padding: 3px 10px;
      border: 1px solid var(--border-strong);
      text-align: start;
    }
    /* Both sides share one line here, so colour alone must not tell them apart. */
    del {
      text-decoration: line-through;
    }
    ins {
      text-decoration-line: underline;
      text-decoration-color: color-mix(in srgb, var(--good) 55%, transparent);
      text-underline-offset: 3px;
    }
    /* A note that is all new is tinted as a whole, and reads as it will. */
    &[data-new] {
      border-color: var(--diff-add-word);
      background: var(--diff-add);
    }
    &[data-new] ins {
      background: none;
      text-decoration: none;
    }
    .link {
      color: inherit;
      text-decoration: underline dotted;
      cursor: auto;
    }
    .image,
    .citation {
      padding: 0 4px;
      border: 1px solid var(--border-strong);
      border-radius: var(--radius-sm);
      font-size: var(--text-sm);
    }
  }
</style>
