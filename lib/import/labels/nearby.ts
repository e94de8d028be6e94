import { existsSync } from "node:fs";
import path from "node:path";
import { isInside, placesAbove } from "../files/walk";
import { CONFIG_NAME, readConfig, type Config } from "./config";

/** The skillalign.yaml files outside a path that may list its logs: the working folder's, then those above, inwards. */
export function configsNear(root: string): Promise<Config[]> {
  const above = [...placesAbove(root)].reverse();
  const folders = above.includes(process.cwd()) ? above : [process.cwd(), ...above];
  const files = folders.filter((folder) => !isInside(root, folder)).map((folder) => path.join(folder, CONFIG_NAME));
  return Promise.all(files.filter(existsSync).map(readConfig));
}
