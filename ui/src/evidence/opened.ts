// Other people's bundles. The app keeps their paths, and the window knows them by id alone.

import { ask, onDesk } from "../lib/desk";
import { Fetched } from "../lib/fetched.svelte";
import { report } from "../lib/notices.svelte";
import { bundles } from "../tasks/list.svelte";

export const opened = new Fetched(() => ask("OpenedBundles", {}));

export const pickBundle = () => ask("PickBundle", {}).catch(report);

onDesk((event) => {
  if (event.kind === "bundle") void opened.reload().then(() => bundles.show(event.id));
});

/** Takes it off the list. Its file stays. */
export const closeBundle = (id: string) =>
  ask("CloseBundle", { id })
    .then(opened.reload)
    .then(() => bundles.show(opened.value?.[0]?.id), report);
