// One answer to `sysy/view`, indexed in both directions. All lines are zero-based.

export interface ViewResult {
  version: number;
  text: string;
  lines: (number | null)[];
  functions: { name: string; line: number; sourceLine: number; sourceEndLine: number }[];
  inlined: [number, number[]][];
}

export class Listing {
  private readonly calls: Map<number, number[]>;
  private readonly made = new Map<number, number[]>();

  constructor(readonly result: ViewResult) {
    this.calls = new Map(result.inlined);
    result.lines.forEach((_, line) => {
      for (const source of this.sourcesOf(line)) {
        const lines = this.made.get(source);
        if (lines) lines.push(line);
        else this.made.set(source, [line]);
      }
    });
  }

  /** The source line behind a line, then the calls at which it was inlined. */
  sourcesOf(line: number): number[] {
    const own = this.result.lines[line] ?? [];
    return [own, this.calls.get(line) ?? []].flat();
  }

  /** The lines made from a source line, or inlined at a call on it, in order. */
  linesOf(sourceLine: number): number[] {
    return this.made.get(sourceLine) ?? [];
  }

  /** Where the function around a source line starts. */
  functionStart(sourceLine: number): number | undefined {
    return this.result.functions.find((f) => f.sourceLine <= sourceLine && sourceLine <= f.sourceEndLine)?.line;
  }
}
