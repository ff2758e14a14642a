import { setTimeout as sleep } from "node:timers/promises";
import { inspect } from "node:util";

/** Milliseconds. Generous, because only a failing test ever waits this long. */
export const DEADLINE = 60_000;

/** Polls `read` until its value satisfies `wanted`, a pattern or a predicate, and gives that value. */
export async function until(what, read, wanted = Boolean, deadline = DEADLINE) {
  const end = Date.now() + deadline;
  for (;;) {
    const value = await read();
    if (wanted instanceof RegExp ? wanted.test(value) : wanted(value)) return value;
    if (Date.now() > end) throw new Error(`Gave up waiting for ${what}. Last seen: ${inspect(value)}`);
    await sleep(100);
  }
}
