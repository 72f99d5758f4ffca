<!-- The frame: the rail, the screen in view, and what lies over them. -->
<script lang="ts">
  import { provide } from "./frame/actions";
  import { app } from "./frame/app.svelte";
  import { handleKey, typed } from "./frame/keyboard";
  import Notices from "./frame/Notices.svelte";
  import Palette from "./frame/Palette.svelte";
  import Rail from "./frame/Rail.svelte";
  import { guideScreen, screens } from "./frame/screens";
  import ShortcutSheet from "./frame/ShortcutSheet.svelte";
  import { zoom } from "./frame/zoom";
  import { timelineOf } from "./history/paper.svelte";
  import Timeline from "./history/Timeline.svelte";
  import { notices } from "./lib/notices.svelte";
  import { afterPaint } from "./lib/schedule";
  import LoadFailure from "./primitives/LoadFailure.svelte";

  let overlay = $state<"palette" | "shortcuts">();
  const screen = $derived([...screens, guideScreen].find(({ id }) => id === app.screen));
  const close = () => (overlay = undefined);

  provide(() => ({
    palette: () => (overlay = "palette"),
    shortcuts: () => (overlay = "shortcuts"),
    guide: !app.overview?.demo && (() => app.go("guide")),
    zoomIn: () => zoom(1),
    zoomOut: () => zoom(-1),
    zoomReset: () => zoom(),
    back: !!notices.failure && (() => (notices.failure = undefined)),
  }));

  const markFirstPaint = () => afterPaint(() => performance.mark("first-paint"));
</script>

<svelte:window
  onkeydown={handleKey}
  onpointerdown={() => typed.end()}
  onfocus={app.checkConnection}
/>

<div class="frame">
  {#if app.overview && screen}
    <Rail overview={app.overview} onpalette={() => (overlay = "palette")} />
    <main aria-label={screen.label} data-testid="screen-{screen.id}" {@attach markFirstPaint}>
      <screen.component />
    </main>
  {:else if app.failure}
    <LoadFailure failure={app.failure} onretry={app.reload} />
  {/if}
</div>

<Notices />
{#if timelineOf.paper}<Timeline found={timelineOf.paper} />{/if}
{#if overlay === "palette"}
  <Palette onclose={close} />
{:else if overlay === "shortcuts"}
  <ShortcutSheet onclose={close} />
{/if}

<style>
  .frame {
    display: flex;
    height: 100%;
  }
  main {
    display: flex;
    flex: 1;
    min-width: 0;
    border-inline-start: 1px solid var(--border);
    background: var(--surface);
  }
</style>
