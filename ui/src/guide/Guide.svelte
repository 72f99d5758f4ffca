<!-- Fills the empty Inbox until every step is done. A proposal takes its place at once. -->
<script lang="ts">
  import { onMount } from "svelte";
  import SetupDialog from "../agents/SetupDialog.svelte";
  import { app } from "../frame/app.svelte";
  import type { AgentView, Guide } from "../lib/bindings";
  import { ask } from "../lib/desk";
  import { Fetched } from "../lib/fetched.svelte";
  import { t } from "../lib/language";
  import { Activity } from "../lib/notices.svelte";
  import Button from "../primitives/Button.svelte";
  import CopyText from "../primitives/CopyText.svelte";
  import Notice from "../primitives/Notice.svelte";
  import FindZotero from "./FindZotero.svelte";
  import Step from "./Step.svelte";
  import { proposeTrial } from "./trial";

  let { guide, onclosed }: { guide: Guide; onclosed: () => void } = $props();
  const found = $derived(app.overview?.connection.state.kind === "connected");
  const agents = new Fetched(() => ask("Agents", {}));
  const clients = $derived(agents.value?.filter(({ kind }) => kind.kind === "client") ?? []);
  let client = $state.raw<AgentView>();
  const [trying, closing] = [new Activity(), new Activity()];
  const trial = () => trying.run(proposeTrial);
  const close = () => closing.run(() => ask("CloseGuide", {}).then(onclosed));

  onMount(agents.reload);
</script>

<div class="pane" data-testid="guide">
  <div class="content">
    <header>
      <h2>{t("guide-title")}</h2>
      <p class="muted">{t("guide-text")}</p>
    </header>
    <ol>
      <FindZotero />
      <Step
        number={2}
        title={t("guide-agent")}
        text={guide.hasAgent ? t("guide-agent-done") : t("guide-agent-text")}
        done={guide.hasAgent}
        current={found}
      >
        {#if agents.failure}<Notice tone="bad" {...agents.failure} />{/if}
        <div class="cluster">
          {#each clients as each (each.id)}
            <Button data-testid="setup-{each.id}" onclick={() => (client = each)}>
              {each.name}
            </Button>
          {/each}
          <Button onclick={() => app.go("agents")}>{t("guide-other")}</Button>
        </div>
      </Step>
      <Step
        number={3}
        title={t("guide-change")}
        text={guide.hasApplied ? t("guide-change-done") : t("guide-change-text")}
        done={guide.hasApplied}
        current={found && guide.hasAgent}
      >
        {#if guide.hasAgent}<CopyText text={t("guide-request")} />{/if}
        <div class="cluster">
          <Button
            variant={found && guide.hasAgent ? "primary" : "plain"}
            disabled={!found}
            aria-busy={trying.busy}
            data-testid="propose-trial"
            onclick={trial}
          >
            {t("guide-trial")}
          </Button>
        </div>
      </Step>
    </ol>
    <div class="foot">
      <Button variant="quiet" size="small" data-testid="close-guide" onclick={close}>
        {t("guide-close")}
      </Button>
    </div>
  </div>
</div>

{#if client}
  <SetupDialog agent={client} remove={false} onclose={() => (client = undefined)} />
{/if}

<style>
  .pane {
    flex: 1;
    padding: var(--gutter);
    overflow-y: auto;
  }
  .content {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 16px;
    max-width: 732px;
    margin: 1vh auto 0;
  }
  h2 {
    margin-bottom: 6px;
    font-size: var(--text-title);
    line-height: 26px;
  }
  ol {
    padding: 0;
    border: 1px solid var(--border);
    border-radius: var(--radius-lg);
    list-style: none;
  }
  .foot {
    text-align: center;
  }
</style>
