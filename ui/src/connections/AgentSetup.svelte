<script lang="ts">
  import CopyText from "../primitives/CopyText.svelte";
  import Panel from "../primitives/Panel.svelte";
  import { words } from "./words";

  let { gatewayFile }: { gatewayFile: string } = $props();
  const ways = $derived([
    [words.agentInstall, "carrel install claude"],
    [words.agentMcp, "carrel mcp"],
    [words.agentExec, "carrel exec -- COMMAND"],
    [words.agentProfile, gatewayFile],
  ] as const);
</script>

<Panel title={words.agents} testid="agent-setup">
  <p>{words.agentsText}</p>
  {#each ways as [caption, text] (caption)}
    <figure>
      <figcaption class="muted">{caption}</figcaption>
      <CopyText {text} />
    </figure>
  {/each}
</Panel>

<style>
  figcaption {
    margin-bottom: 4px;
    font-size: var(--text-sm);
  }
</style>
