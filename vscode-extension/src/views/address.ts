// A view's URI, `sysy-view:/STAGE/HEX/NAME`, from which the server too can tell the source and the stage.
import { Uri } from "vscode";
import { fileName } from "../source";

export const VIEW_SCHEME = "sysy-view";
export const ASSEMBLY = "asm";

export function viewUri(source: string, stage: string): Uri {
  const stem = fileName(Uri.parse(source)).replace(/\.(sy|sysy|c)$/, "");
  const name = `${stem}.${stage === ASSEMBLY ? "s" : stage}`;
  return Uri.from({ scheme: VIEW_SCHEME, path: `/${stage}/${Buffer.from(source).toString("hex")}/${name}` });
}

export function parseViewUri(uri: Uri): { source: string; stage: string } {
  const [, stage = "", hex = ""] = uri.path.split("/");
  return { source: Buffer.from(hex, "hex").toString(), stage };
}
