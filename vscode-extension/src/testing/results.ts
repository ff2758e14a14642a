// Shows the command's verdict on one test.
import { Location, Position, type TestItem, TestMessage, type TestRun } from "vscode";
import type { Judged } from "./command";

export function showVerdict(run: TestRun, item: TestItem, test: Judged): void {
  if (test.verdict === "passed") {
    run.passed(item);
    return;
  }
  // These are plain strings, so nothing that a program or a compiler printed is read as Markdown.
  const heading = `${test.verdict}: ${test.message}`;
  const whole = `${heading}\n${test.detail}`.trimEnd();
  const messages = [new TestMessage(whole)];
  if (test.expected && test.actual) messages.unshift(TestMessage.diff(heading, test.expected, test.actual));
  messages[0]!.location = new Location(item.uri!, new Position((test.line ?? 1) - 1, 0));
  if (test.compiler) for (const message of messages) message.contextValue = "sysy.yourCompiler";
  run.appendOutput(`${test.file}: ${whole}\n`.replaceAll("\n", "\r\n"), undefined, item);
  run.failed(item, messages);
}
