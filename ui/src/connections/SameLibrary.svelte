<!-- For a failure that a moved library can cause: the researcher's word that it has only moved. -->
<script lang="ts">
  import type { Failure, OtherLibrary } from "../lib/bindings";
  import { ask } from "../lib/desk";
  import { t } from "../lib/language";
  import { Activity } from "../lib/notices.svelte";
  import Button from "../primitives/Button.svelte";
  import Confirm from "../primitives/Confirm.svelte";

  let { failure }: { failure: Partial<Failure> } = $props();
  const moved = $derived(
    failure.code === "other_library" ? (failure.details as OtherLibrary | undefined) : undefined,
  );
  let asking = $state(false);
  const telling = new Activity();
  const confirm = (moved: OtherLibrary) => telling.run(() => ask("ConfirmSameLibrary", { moved }));
</script>

{#if moved}
  <Button data-testid="same-library" onclick={() => (asking = true)}>{t("moved-same")}</Button>
  {#if asking}
    <Confirm
      title={t("moved-title")}
      text={t("moved-text", { was: moved.was.place, now: moved.now.place })}
      action={t("moved-same")}
      onconfirm={() => confirm(moved)}
      onclose={() => (asking = false)}
    />
  {/if}
{/if}
