// What the whole window shares: the screen in view, and the overview of the desk.

import type { Failure, Overview } from "../lib/bindings";
import { asFailure, ask } from "../lib/desk";
import { report } from "../lib/notices.svelte";
import { coalesce } from "../lib/schedule";
import type { ScreenId } from "./screens";

class App {
  screen = $state<ScreenId>("inbox");
  overview = $state.raw<Overview>();
  failure = $state.raw<Failure>();
  beforeoverview?: (overview: Overview) => Promise<void>;
  onoverview?: (overview: Overview) => void;

  /** Whether the active Zotero asks before each write. */
  get prompts(): boolean {
    const state = this.overview?.connection.state;
    return state?.kind === "connected" && state.prompts;
  }

  go(screen: ScreenId): void {
    this.screen = screen;
  }

  readonly reload = coalesce(async () => {
    try {
      const overview = await ask("Overview", {});
      await this.beforeoverview?.(overview);
      this.overview = overview;
      this.onoverview?.(overview);
    } catch (thrown) {
      if (this.overview) report(thrown);
      else this.failure = asFailure(thrown);
    }
  });

  /** Asks the active Zotero afresh. An unreachable one is a state, not a failure. */
  readonly checkConnection = coalesce(() => this.#reach("CheckConnection"));

  /** The same at the researcher's wish, so a keyring that refused is asked again. */
  readonly testConnection = coalesce(() => this.#reach("TestConnection"));

  async #reach(command: "CheckConnection" | "TestConnection"): Promise<void> {
    if (!this.overview) return;
    await ask(command, { id: this.overview.connection.id }).catch(report);
    await this.reload();
  }
}

export const app = new App();
