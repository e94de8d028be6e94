/** Places in the open, and places behind a door. */
const SURFACES = ["counter", "table", "shelf", "sideboard", "windowsill", "desk"] as const;
const CUPBOARDS = ["pantry", "cupboard", "drawer", "fridge"] as const;
export const STORES: readonly string[] = [...SURFACES, ...CUPBOARDS];
export const PLACES: readonly string[] = [...STORES, "microwave", "sink", "chopping board", "stove"];

export function hasDoor(place: string): boolean {
  return place === "microwave" || (CUPBOARDS as readonly string[]).includes(place);
}

export function within(place: string): string {
  return `${hasDoor(place) || place === "sink" ? "in" : "on"} ${place}`;
}

export const FOOD = ["potato", "apple", "tomato", "carrot", "pear", "onion", "leek", "peach"];
export const DISHES = ["mug", "bowl", "plate", "glass", "jug", "pan"];
export const ODDMENTS = ["key", "coin", "watch", "pencil", "stamp", "ring", "postcard"];

/** Where a kind of thing is usually kept, the likeliest first. */
export function usualPlaces(kind: string): readonly string[] {
  if (FOOD.includes(kind)) return ["pantry", "counter", "fridge"];
  return DISHES.includes(kind) ? ["cupboard", "shelf", "sideboard"] : ["drawer", "desk", "windowsill"];
}

/** What can be done to a thing, where, and the words that ask for it. */
export const TREATMENTS = {
  rinse: { station: "sink", words: /\b(?:rins|wash)/i },
  slice: { station: "chopping board", words: /\b(?:slic|cut)/i },
  heat: { station: "microwave", words: /\b(?:heat|warm)/i },
  chill: { station: "fridge", words: /\b(?:chill|cool)/i },
  examine: { station: "desk", words: /\b(?:examin|inspect)/i },
} as const;

export type Treatment = keyof typeof TREATMENTS;
export const TREATMENT_NAMES = Object.keys(TREATMENTS) as Treatment[];

export interface Goal {
  kind: string;
  count: 1 | 2;
  treatments: Treatment[];
  destination: string;
}

/** Reads a task such as "Heat a potato and put it on the table." Null when the house has no such thing or place. */
export function parseGoal(text: string): Goal | null {
  const words: string[] = text.toLowerCase().match(/[a-z]+/g) ?? [];
  const kind = [...FOOD, ...DISHES, ...ODDMENTS].find((name) =>
    words.some((word) => [name, `${name}s`, `${name}es`].includes(word)),
  );
  const destination = words.findLast((word) => STORES.includes(word));
  if (kind === undefined || destination === undefined) return null;
  const position = (treatment: Treatment): number => text.search(TREATMENTS[treatment].words);
  const treatments = TREATMENT_NAMES.filter((name) => position(name) >= 0).sort((a, b) => position(a) - position(b));
  return { kind, count: words.includes("two") ? 2 : 1, treatments, destination };
}
