/**
 * Lets Node import the site's scripts as the browser does. The site serves every capability's
 * `static` folder under one address, so a relative import can lead from one folder into another.
 */

import { existsSync, readdirSync } from "node:fs";
import { register } from "node:module";
import { isMainThread } from "node:worker_threads";

const frontend = new URL("../../frontend/", import.meta.url);
const folders = [".", ...readdirSync(frontend)].map((name) => new URL(`${name}/static/`, frontend));

if (isMainThread) register(import.meta.url);

export function resolve(specifier, context, next) {
  const from = folders.find((folder) => context.parentURL?.startsWith(folder.href));
  if (!from) return next(specifier, context);
  const path = new URL(specifier, context.parentURL).href.slice(from.href.length);
  const found = folders.map((folder) => new URL(path, folder)).find(existsSync);
  return next(found?.href ?? specifier, context);
}
