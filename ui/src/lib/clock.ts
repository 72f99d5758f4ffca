// The window's only recurring timer. It runs while an age is on screen.

import { createSubscriber } from "svelte/reactivity";
import { MINUTE } from "./time";

const subscribe = createSubscriber((update) => {
  const timer = setInterval(update, MINUTE);
  return () => clearInterval(timer);
});

/** The time. Markup that calls this is drawn again once a minute. */
export function now(): number {
  subscribe();
  return Date.now();
}
