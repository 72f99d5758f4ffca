<script lang="ts">
  import Dialog from "../primitives/Dialog.svelte";
  import Kbd from "../primitives/Kbd.svelte";
  import { allActions } from "./keyboard";
  import { words } from "./words";

  let { onclose }: { onclose: () => void } = $props();
  const actions = allActions();
</script>

<Dialog title={words.shortcuts} width={680} testid="shortcuts" {onclose}>
  <div class="groups">
    {#each Object.entries(words.groups) as [group, title] (group)}
      <section>
        <h3 class="muted">{title}</h3>
        <dl>
          {#each actions as action (action.label)}
            {#if action.group === group && action.chord}
              <div>
                <dt>{action.label}</dt>
                <dd class="muted"><Kbd chord={action.chord} /></dd>
              </div>
            {/if}
          {/each}
        </dl>
      </section>
    {/each}
  </div>
</Dialog>

<style>
  .groups {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(260px, 1fr));
    gap: 16px 40px;
  }
  h3 {
    margin-bottom: 4px;
    font-size: var(--text-sm);
    font-weight: 500;
  }
  dl div {
    display: flex;
    justify-content: space-between;
    gap: 12px;
    padding: 3px 0;
  }
</style>
