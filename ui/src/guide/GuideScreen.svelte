<!-- The guide, opened again. It is not in the rail, and gives way to a proposal that arrives. -->
<script lang="ts">
  import { onMount } from "svelte";
  import { app } from "../frame/app.svelte";
  import { inbox } from "../inbox/queue.svelte";
  import { ask, onDesk } from "../lib/desk";
  import { Fetched } from "../lib/fetched.svelte";
  import { follow } from "../lib/follow";
  import { t } from "../lib/language";
  import LoadFailure from "../primitives/LoadFailure.svelte";
  import TitleBar from "../primitives/TitleBar.svelte";
  import Guide from "./Guide.svelte";

  const guide = new Fetched(() => ask("GuideSteps", {}));

  follow(guide.reload, "agents");
  onMount(() => onDesk(({ kind }) => kind === "arrived" && inbox.show()));
</script>

<svelte:window onfocus={guide.reload} />

<div class="whole">
  <TitleBar title={t("guide-screen")} />
  {#if guide.failure}
    <LoadFailure failure={guide.failure} onretry={guide.reload} />
  {:else if guide.value}
    <Guide guide={guide.value} onclosed={() => app.go("inbox")} />
  {/if}
</div>

<style>
  .whole {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }
</style>
