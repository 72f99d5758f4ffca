// The paper whose timeline lies over the window.

import type { FoundPaper } from "../lib/bindings";

export const timelineOf = $state<{ paper?: FoundPaper }>({});
