// A view's URI, `sysy-view:/STAGE[-OLEVEL]/HEX/NAME`, from which the server too can tell what it shows.
import { Uri } from "vscode";
import { fileName } from "../source";
import { asLevel, FULL, type Level } from "./level";

export const VIEW_SCHEME = "sysy-view";
export const ASSEMBLY = "asm";

export function viewUri(source: string, stage: string, level: Level): Uri {
  const stem = fileName(Uri.parse(source)).replace(/\.(sy|sysy|c)$/, "");
  const [infix, flag] = level === FULL ? ["", ""] : [`.O${level}`, `-O${level}`];
  const name = `${stem}${infix}.${stage === ASSEMBLY ? "s" : stage}`;
  return Uri.from({ scheme: VIEW_SCHEME, path: `/${stage}${flag}/${Buffer.from(source).toString("hex")}/${name}` });
}

export function parseViewUri(uri: Uri): { source: string; stage: string; level: Level } {
  const [, goal = "", hex = ""] = uri.path.split("/");
  const [stage = "", level] = goal.split("-O");
  return { source: Buffer.from(hex, "hex").toString(), stage, level: asLevel(level) };
}
