// Green, amber and red keep their meanings, and never come without a sign.

import type { IconName } from "./icons";

export type Tone = "neutral" | "accent" | "good" | "warn" | "bad";

/** How a state is drawn. */
export interface Look {
  tone: Tone;
  icon: IconName;
}

export const toneIcons: Record<Tone, IconName> = {
  neutral: "info",
  accent: "info",
  good: "done",
  warn: "warning",
  bad: "failed",
};
