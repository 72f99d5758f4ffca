// Starts the window, and routes the desk's events to what they make stale.

import "./styles/tokens.css";
import "./styles/base.css";
import { mount } from "svelte";
import App from "./App.svelte";
import { app } from "./frame/app.svelte";
import { inbox } from "./inbox/queue.svelte";
import { connect, onDesk } from "./lib/desk";
import { language } from "./lib/language";
import { report } from "./lib/notices.svelte";
import { overlaps } from "./review/overlaps.svelte";
import { followProposal, reloadReviews } from "./review/reviews";

app.beforeoverview = (overview) => inbox.prepare(overview.inbox);
app.onoverview = (overview) => {
  inbox.follow(overview.inbox);
  overlaps.follow(inbox.pending.length);
};

onDesk((event) => {
  if (event.kind === "proposal") void followProposal(event.id);
  if (event.kind === "connections") reloadReviews();
  if (event.kind === "proposal" || event.kind === "connections") void app.reload();
  if (event.kind === "show") void inbox.show(event.id ?? undefined);
});

// The language decides the shapes of Han characters, and where lines may break.
document.documentElement.lang = language;
mount(App, { target: document.body });
connect().then(app.reload).then(app.checkConnection).catch(report);
