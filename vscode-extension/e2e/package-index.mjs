// A teacher's folder of wheels, and an index on the loopback interface that serves it once it is opened.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

const GATHER = fileURLToPath(new URL("../../release/gather_wheels.py", import.meta.url));

export class PackageIndex {
  #scratch = mkdtempSync(join(tmpdir(), "sysy-index-"));
  #server = createServer((request, response) => this.#answer(request, response));
  wheels = join(this.#scratch, "离线 wheels");
  isOpen = false;
  requests = [];

  /** Gives an environment in which pip's config file names this index and no other. */
  async start() {
    const python = execFileSync("python3", ["--version"], { encoding: "utf8" }).match(/3\.\d+/)[0];
    const platform = `${process.platform === "darwin" ? "macos" : process.platform}-${process.arch}`;
    execFileSync("python3", [GATHER, this.wheels, "--platform", platform, "--python", python]);
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    const config = join(this.#scratch, "pip.conf");
    const index = `index-url = http://127.0.0.1:${this.#server.address().port}/simple`;
    // `user` is a common setting, which a virtual environment refuses.
    const others = ["extra-index-url =", "find-links =", "retries = 1", "no-cache-dir = true", "[install]", "user = true"];
    writeFileSync(config, ["[global]", index, ...others].join("\n"));
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("PIP_"));
    return { ...Object.fromEntries(inherited), PIP_CONFIG_FILE: config, no_proxy: "127.0.0.1" };
  }

  #answer({ url, socket }, response) {
    this.requests.push(url);
    if (!this.isOpen) return socket.destroy();
    if (url.endsWith(".whl")) return response.end(readFileSync(join(this.wheels, basename(url))));
    response.setHeader("Content-Type", "text/html");
    response.end(readdirSync(this.wheels).map((name) => `<a href="/${name}">${name}</a>`).join("\n"));
  }

  stop() {
    this.#server.close();
    rmSync(this.#scratch, { recursive: true, force: true });
  }
}
