import { setZoom } from "../lib/desk";
import { step } from "../lib/list";
import { report } from "../lib/notices.svelte";

const FACTORS = [0.8, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2];
let factor = 1;

/** One step in or out. With no step, back to the actual size. */
export function zoom(by?: 1 | -1): void {
  factor = (by && step(FACTORS, factor, by)) ?? 1;
  setZoom(factor).catch(report);
}
