<!-- Leads back to the guide, whose place a decided trial has taken, while no agent is connected. -->
<script lang="ts">
  import { app } from "../frame/app.svelte";
  import { ask } from "../lib/desk";
  import { Fetched } from "../lib/fetched.svelte";
  import { follow } from "../lib/follow";
  import { t } from "../lib/language";
  import Button from "../primitives/Button.svelte";

  const guide = new Fetched(async () => (app.overview?.demo ? null : ask("Guide", {})));

  follow(guide.reload, "agents");
</script>

{#if guide.value && !guide.value.hasAgent}
  <div data-testid="next-step">
    <span>{t("guide-next")}</span>
    <Button variant="primary" size="small" onclick={() => app.go("guide")}>
      {t("guide-agent")}
    </Button>
  </div>
{/if}

<style>
  div {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: 4px 12px;
    min-height: var(--bar);
    padding: 6px max(var(--gutter), (100% - var(--measure)) / 2);
    border-bottom: 1px solid var(--border);
    background: var(--accent-tint);
  }
</style>
