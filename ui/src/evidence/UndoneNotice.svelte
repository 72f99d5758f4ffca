<!-- Says that the changes of a task or a bundle were undone, and when. -->
<script lang="ts">
  import type { UndoingView } from "../lib/bindings";
  import { t } from "../lib/language";
  import { dateAndTime } from "../lib/time";
  import Notice from "../primitives/Notice.svelte";

  /** `recorded` is when the bundle was made, which knows of no later undo. */
  let { undoing, recorded }: { undoing?: UndoingView; recorded?: string } = $props();
</script>

{#if undoing?.at && undoing.undone !== "no"}
  {const isLater = $derived(!!recorded && Date.parse(undoing.at) > Date.parse(recorded))}
  <Notice
    tone={isLater ? "warn" : "neutral"}
    message={t(`evidence-undone-${undoing.undone}`, { when: dateAndTime(undoing.at) })}
    hint={isLater ? t("evidence-undone-later") : undefined}
    testid="undone"
  />
{/if}
