<!-- What the researcher tells each proposal's agent. Every proposal has a note of its own. -->
<script lang="ts">
  import { t } from "../lib/language";
  import TextArea from "../primitives/TextArea.svelte";
  import type { LoadedReview } from "./review.svelte";

  interface Props {
    reviews: LoadedReview[];
    /** Several proposals are on screen, so each box names its own. */
    named: boolean;
    prompt: string;
    testid: string;
    multiline?: boolean;
    onconfirm: () => void;
    onescape?: () => void;
  }

  let { reviews, named, prompt, testid, ...rest }: Props = $props();
</script>

<div class={{ named }}>
  {#each reviews as review (review.id)}
    {const name = $derived(review.view.summary.title)}
    {#if named}<span class="truncate muted" title={name}><bdi>{name}</bdi></span>{/if}
    <TextArea
      label={named ? t("named-state", { name, state: prompt }) : prompt}
      placeholder={prompt}
      data-testid={testid}
      data-id={review.id}
      bind:value={() => review.feedback, (text) => review.typeNote(text)}
      {...rest}
    />
  {/each}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px 12px;
  }
  .named {
    grid-template-columns: fit-content(30%) minmax(0, 1fr);
  }
  span {
    font-size: var(--text-sm);
    line-height: 32px;
  }
</style>
