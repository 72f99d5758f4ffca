<!-- The journeys' manuals. On the demo library, each can be played. -->
<script lang="ts">
  import Disclosure from "../diff/Disclosure.svelte";
  import { app } from "../frame/app.svelte";
  import type { Journey } from "../lib/bindings";
  import { ask } from "../lib/desk";
  import { t } from "../lib/language";
  import { report } from "../lib/notices.svelte";
  import Article from "../primitives/Article.svelte";
  import Button from "../primitives/Button.svelte";
  import Dialog from "../primitives/Dialog.svelte";
  import ListBox from "../primitives/ListBox.svelte";
  import { tasks } from "./list.svelte";

  let {
    journeys,
    id = $bindable(),
    onclose,
  }: { journeys: Journey[]; id: string; onclose: () => void } = $props();
  const journey = $derived(journeys.find((journey) => journey.id === id));

  function play() {
    tasks.awaitNew();
    ask("PlayJourney", { id }).catch(report);
    onclose();
  }
</script>

<!-- The journeys' files set commands between backticks. -->
{#snippet sentence(text: string)}
  {#each text.split("`") as piece, index (index)}{#if index % 2}<code>
        {piece}
      </code>{:else}{piece}{/if}{/each}
{/snippet}

{#snippet section(heading: string, lines: string[])}
  <section>
    <h3>{heading}</h3>
    <ul lang="en">
      {#each lines as line (line)}<li>{@render sentence(line)}</li>{/each}
    </ul>
  </section>
{/snippet}

<Dialog title={t("tasks-journeys")} bare width={940} testid="manuals" {onclose}>
  <div class="book">
    <nav>
      <ListBox
        label={t("tasks-journeys")}
        groups={[{ title: t("tasks-journeys"), entries: journeys }]}
        selected={id}
        onselect={(chosen) => (id = chosen)}
      >
        {#snippet entry({ id, title })}<div data-testid="journey" data-id={id}>
            {title}
          </div>{/snippet}
      </ListBox>
    </nav>
    {#if journey}
      {#key id}
        <Article title={journey.title} testid="manual">
          <p>{@render sentence(journey.summary)}</p>
          {#if app.overview?.demo}
            <div>
              <Button variant="primary" icon="play" data-testid="play" onclick={play}>
                {t("tasks-play")}
              </Button>
            </div>
          {/if}
          <section>
            <h3>{t("tasks-manual-steps")}</h3>
            <ol>
              {#each journey.steps as step (step.title)}
                <li>
                  {step.title}
                  {#if step.optional}<span class="muted">{t("tasks-if-needed")}</span>{/if}
                </li>
              {/each}
            </ol>
          </section>
          {#each ["approval", "evidence", "recovery"] as const as part (part)}
            <section>
              <h3>{t(`tasks-manual-${part}`)}</h3>
              <p>{t(`tasks-manual-${part}-text`, { journey: id })}</p>
            </section>
          {/each}
          <Disclosure label={t("tasks-manual-agent")}>
            {@render section(t("tasks-manual-approval"), [journey.approval])}
            {@render section(t("tasks-manual-evidence"), journey.evidence)}
            {@render section(t("tasks-manual-recovery"), journey.recovery)}
            {@render section(t("tasks-manual-near-misses"), journey.nearMisses)}
            <section>
              <h3>{t("tasks-manual-commands")}</h3>
              {#each journey.branches as branch (branch.goal)}
                <p>{t("tasks-branch", { goal: branch.goal })}</p>
                <pre>{branch.commands.join("\n")}</pre>
                {#if branch.fallback}<p class="muted" lang="en">{branch.fallback}</p>{/if}
              {/each}
            </section>
          </Disclosure>
        </Article>
      {/key}
    {/if}
    <div class="close">
      <Button variant="quiet" icon="close" label={t("close")} onclick={onclose} />
    </div>
  </div>
</Dialog>

<style>
  .book {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(120px, 260px) minmax(60%, 1fr);
    height: 74vh;
  }
  nav {
    display: grid;
    border-inline-end: 1px solid var(--border);
    background: var(--surface-sunken);
  }
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
  }
  ul,
  ol {
    padding-inline-start: 20px;
  }
  li + li {
    margin-top: 2px;
  }
  pre {
    margin-bottom: 6px;
    padding: 6px 10px;
    border-radius: var(--radius);
    background: var(--surface-hover);
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
  .close {
    position: absolute;
    inset-block-start: 16px;
    inset-inline-end: 14px;
  }
</style>
