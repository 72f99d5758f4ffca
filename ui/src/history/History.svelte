<!-- Every proposal by day, beside the diff of the selected one. -->
<script lang="ts">
  import { provide } from "../frame/actions";
  import { app } from "../frame/app.svelte";
  import { now } from "../lib/clock";
  import { follow } from "../lib/follow";
  import { t } from "../lib/language";
  import Button from "../primitives/Button.svelte";
  import EmptyState from "../primitives/EmptyState.svelte";
  import ListBox from "../primitives/ListBox.svelte";
  import LoadFailure from "../primitives/LoadFailure.svelte";
  import Split from "../primitives/Split.svelte";
  import TitleBar from "../primitives/TitleBar.svelte";
  import ReviewPane from "../review/ReviewPane.svelte";
  import { byDay } from "./days";
  import Entry from "./Entry.svelte";
  import Fate from "./Fate.svelte";
  import Filters from "./Filters.svelte";
  import { listing } from "./listing.svelte";
  import Papers from "./Papers.svelte";
  import UndoBar from "./UndoBar.svelte";

  let listBox = $state<{ move: (by: 1 | -1) => void }>();
  const groups = $derived(byDay(listing.page.value?.entries ?? [], now()));

  const stopPicking = () => (listing.picked = undefined);

  provide(() => {
    const { entry } = listing;
    return {
      next: () => listBox?.move(1),
      previous: () => listBox?.move(-1),
      tick: !!entry?.stands && (() => listing.flip(entry.id)),
      back: listing.picked ? stopPicking : listing.filtered && (() => listing.filter()),
    };
  });

  follow(listing.page.reload, "proposal");
</script>

<Split>
  {#snippet list()}
    <TitleBar title={t("history-title")}>
      {#if listing.picked}
        <Button variant="quiet" onclick={stopPicking}>{t("history-stop-picking")}</Button>
      {:else if listing.page.value?.entries.some(({ stands }) => stands)}
        <Button variant="quiet" data-testid="history-pick" onclick={() => listing.startPicking()}>
          {t("history-pick")}
        </Button>
      {/if}
    </TitleBar>
    <Filters />
    <Papers />
    <ListBox
      label={t("history-timeline")}
      {groups}
      selected={listing.selected}
      onselect={(id) => (listing.selected = id)}
      bind:this={listBox}
    >
      {#snippet entry(entry)}<Entry {entry} />{/snippet}
      {#snippet footer()}
        {#if listing.page.value?.next}
          <div class="more">
            <Button
              variant="quiet"
              data-testid="history-earlier"
              onclick={() => listing.showEarlier()}
            >
              {t("history-earlier")}
            </Button>
          </div>
        {/if}
      {/snippet}
    </ListBox>
    <UndoBar />
  {/snippet}
  {#if listing.page.failure}
    <LoadFailure failure={listing.page.failure} onretry={listing.page.reload} />
  {:else if listing.selected}
    {#key listing.selected}<Fate id={listing.selected} />{/key}
    <ReviewPane ids={[listing.selected]} atRows={listing.rows} />
  {:else if listing.filtered}
    <EmptyState
      icon="search"
      title={t("history-no-match")}
      text={t("history-no-match-text")}
      testid="history-no-match"
    >
      <Button onclick={() => listing.filter()}>{t("history-clear")}</Button>
    </EmptyState>
  {:else if listing.page.value}
    <EmptyState
      icon="history"
      title={t("history-empty")}
      text={t("history-empty-text")}
      testid="history-empty"
    >
      <Button onclick={() => app.go("inbox")}>{t("history-open-inbox")}</Button>
    </EmptyState>
  {/if}
</Split>

<style>
  .more {
    display: grid;
    margin-top: 8px;
  }
</style>
