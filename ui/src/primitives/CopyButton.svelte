<script lang="ts">
  import { t } from "../lib/language";
  import { announce, report } from "../lib/notices.svelte";
  import Button from "./Button.svelte";

  let { text }: { text: string } = $props();
  let copied = $state(false);

  async function copy() {
    await navigator.clipboard.writeText(text);
    copied = true;
    announce(t("copied"));
  }
</script>

<Button
  variant="quiet"
  size="small"
  icon={copied ? "check" : "copy"}
  label={copied ? t("copied") : t("copy")}
  onclick={() => copy().catch(report)}
  onpointerleave={() => (copied = false)}
/>
