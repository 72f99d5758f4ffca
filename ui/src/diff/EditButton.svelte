<!-- Opens the editor for one row, or with `all` for so many that make the same change. -->
<script lang="ts">
  import { t } from "../lib/language";
  import Button from "../primitives/Button.svelte";

  let { all, onedit }: { all?: number; onedit: () => void } = $props();
</script>

<Button
  variant="quiet"
  size="small"
  icon="edit"
  label={all ? t("diff-edit-all", { n: all }) : t("diff-edit")}
  data-testid={all ? "edit-all" : "edit"}
  onclick={onedit}
/>
