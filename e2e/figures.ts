// Steps that the tests of the Figures page share.
import { readFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";
import { unzipSync, type Unzipped } from "fflate";
import { expect } from "./fixtures";

export async function download(page: Page, label: string): Promise<Buffer> {
  const started = page.waitForEvent("download");
  await page.getByRole("button", { name: `Download ${label}` }).click();
  return readFileSync(await (await started).path());
}

export const button = (page: Page, name: string): Locator => page.getByRole("button", { name, exact: true });

export async function saveAs(page: Page, name: string, opener = "Save"): Promise<void> {
  await button(page, opener).click();
  await page.getByLabel("Name of its files").fill(name);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("group", { name: "Saved" }).getByRole("button", { name, pressed: true })).toBeVisible();
}

export const zipOf = async (page: Page): Promise<Unzipped> => unzipSync(await download(page, "All saved"));
