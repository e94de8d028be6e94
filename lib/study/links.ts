import { factorsKey, onlyFactors, type Factors } from "./condition";
import { FILTER_FACTORS } from "./factor";
import { SELECTION_OPTIONS } from "./options";

type QueryValue = string | number | boolean | null | undefined;
export type Query = Record<string, QueryValue | readonly QueryValue[]>;

/** A page of the experiment, under the current selection and then `query`. Overview is the page `""`. */
export interface PageTarget {
  page: string;
  query: Query;
  hash?: string;
}

export const KEPT_BLOCK = "kept_block";

/** The part of a query that follows the user to a page, or without one to a route. */
export function selectionIn(query: Query, page?: string): Query {
  const { block, ...rest } = Object.fromEntries(Object.keys(SELECTION_OPTIONS).map((name) => [name, query[name]]));
  if (page === undefined) return rest;
  // A figure of one block is a choice made on that page, so there the other pages' block only waits for the way back.
  return { ...rest, [page === "figures" ? KEPT_BLOCK : "block"]: block ?? query[KEPT_BLOCK] };
}

/** Opens a page on one block. The filters stay as they are, and so do the tasks that they leave. */
export function blockLink(page: string, block: Factors, query: Query = {}): PageTarget {
  return { page, query: { block: factorsKey(block), ...query } };
}

/** The filters that select these values of these factors, with `ABSENT` for none. */
export function filtersFor(values: Factors): Query {
  const hasOption = (name: string): boolean => (FILTER_FACTORS as string[]).includes(name);
  const others = Object.keys(values).filter((name) => !hasOption(name));
  return { ...onlyFactors(values, hasOption), where: others.map((name) => `${name}=${values[name]}`) };
}

/** Whether a switch in the address is on. */
export function isOn(value: unknown): boolean {
  return ["1", "true"].includes(String(value));
}

export function queryString(query: Query): string {
  const search = new URLSearchParams();
  for (const [name, values] of Object.entries(query)) {
    for (const value of [values].flat()) {
      if (value !== null && value !== undefined && value !== false) search.append(name, String(value));
    }
  }
  const text = search.toString();
  return text && `?${text}`;
}

export function queryOf(search: URLSearchParams): Record<string, string | string[]> {
  return Object.fromEntries(
    [...new Set(search.keys())].map((name) => {
      const values = search.getAll(name);
      return [name, values.length === 1 ? values[0]! : values];
    }),
  );
}

/** The address of an experiment's page; Overview is the page `""`. */
export function pageHref(experiment: string, page: string, query: Query = {}): string {
  return `/experiments/${encodeURIComponent(experiment)}${page && `/${page}`}${queryString(query)}`;
}

export function apiHref(experiment: string, route: string, query: Query = {}): string {
  return `/api${pageHref(experiment, route, query)}`;
}

/** What lists the tasks with one value of an attribute. */
export function attributeQuery(attribute: string, value: string): Query {
  return { by: attribute === "category" ? null : attribute, category: value };
}
