import { sum } from "@/lib/stats/sample";
import { VIEWS, type View } from "./card";
import type { ViewTokens } from "./render";

/** The context tokens of showing skills under one interface, the frame included. */
export interface ExposureCost {
  interface: View;
  /** What one more skill adds, on average. */
  perSkill: number;
  /** Of k skills: drawn at random, the k shortest and the k longest. */
  mean: number;
  least: number;
  most: number;
  all: number;
}

/** `k` is from 1 to the number of skills. */
export function exposureCosts(skills: readonly ViewTokens[], k: number, frame: number): ExposureCost[] {
  return VIEWS.map((view) => {
    const sizes = Float64Array.from(skills, (tokens) => tokens[view]).sort();
    const perSkill = sum(sizes) / sizes.length;
    return {
      interface: view,
      perSkill,
      mean: frame + k * perSkill,
      least: frame + sum(sizes.subarray(0, k)),
      most: frame + sum(sizes.subarray(-k)),
      all: frame + sum(sizes),
    };
  });
}
