"""Damage programs in a real server by incremental edits, and ask for everything in between."""

import json
import random
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from lsprotocol import converters
from pytest_lsp import client_capabilities

from protocol.answers import Text, WrongAnswerError, check_answer, check_places, require
from protocol.client import CODECS, REFUSED, at, started
from protocol.every_request import REQUESTS, parameters
from support.mutations import mutate
from sysy_compiler.testing.generator import generate

_EXAMPLES = Path(__file__).parents[2] / "examples"
_CLIENTS = ["visual-studio-code", "neovim", "emacs", None]
_EDITS_PER_PROGRAM = 6
_LARGEST_PROGRAM = 12_000
_REPEATS = {"hover": 24, "codeAction": 4, "completion": 6, "signatureHelp": 6, "liveLines": 4, "rename": 4}
"""Of the features whose answers vary most with the place. Any other is asked once for each text."""


class Finding(NamedTuple):
    seed: int
    what: str
    details: str
    text: str


def source_files(folders=()):
    paths = (path for folder in (_EXAMPLES, *folders) for path in sorted(Path(folder).rglob("*.sy")))
    return [path for path in paths if path.stat().st_size <= _LARGEST_PROGRAM]


def _shared_start(old, new):
    differences = (index for index, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(differences, min(len(old), len(new)))


class Campaign:
    def __init__(self, files):
        self.files, self.counts, self.answered, self.findings = files, Counter(), Counter(), []

    async def run(self, seed, programs):
        """One server. The seed gives its position encoding and its client's capabilities too."""
        self._seed, self._rng = seed, random.Random(seed)
        self._encoding, client = list(CODECS)[seed % len(CODECS)], _CLIENTS[seed % len(_CLIENTS)]
        declared = converters.get_converter().unstructure(client_capabilities(client)) if client else {}
        declared["general"] = {"positionEncodings": [self._encoding]}
        self._text = Text("", self._encoding)
        async with started() as self._wire:
            self._wire.answers["window/showDocument"] = {"result": {"success": True}}
            self._wire.answers["workspace/configuration"] = {"result": [{"strict": seed % 5 == 4}]}
            await self._wire.initialize(**declared)
            try:
                for number in range(programs):
                    await self._try_program(f"file:///{number}.sy")
            except TimeoutError:
                self._found("no response", f"exit code {self._wire.process.returncode}")
            if errors := self._wire.errors.read_text(errors="replace"):
                self._found("the server wrote to standard error", errors)

    def _found(self, what, details):
        self.findings.append(Finding(self._seed, what, str(details), self._text.text))

    async def _try_program(self, uri):
        rng = self._rng
        if rng.random() < 0.15:
            clean = generate(rng.randrange(1 << 30), extended=rng.random() < 0.5).source
        else:
            clean = rng.choice(self.files).read_text(encoding="utf-8", errors="replace")
        if rng.random() < 0.3:
            clean = re.sub(r"(?m)^ +", lambda _: rng.choice(["\t", "\f", "/*中😀\u2028*/"]), clean)
        clean = "\ufeff" * (rng.random() < 0.1) + clean.replace("\n", rng.choice(["\n", "\n", "\r\n", "\r"]))
        self._text = Text(clean, self._encoding)
        self._wire.open(uri, clean)
        await self._collect(self._ask(uri, ["sysy/setSaved"]))  # A comparison is refused until then.
        self.counts["programs"] += 1
        for version in range(2, 2 + 2 * _EDITS_PER_PROGRAM, 2):
            base = clean if rng.random() < 0.7 else self._text.text
            self._edit(uri, version, mutate(base, rng))
            overtaken = self._ask(uri, rng.sample(REQUESTS, 2))
            new = mutate(base, rng)
            spot = self._edit(
                uri, version + 1, new[: rng.randint(0, len(new))] if rng.random() < 0.1 else new
            )
            await self._collect(overtaken, may_be_overtaken=True)
            methods = [each for each in REQUESTS for _ in range(_REPEATS.get(each.split("/")[-1], 1))]
            await self._collect(self._ask(uri, rng.sample(methods, len(methods)), spot))
            await self._check_notifications(uri, version + 1)
        self._wire.close(uri)

    def _edit(self, uri, version, new):
        """Send only what differs, and return where that starts."""
        old = self._text.text
        start = _shared_start(old, new)
        start -= start > 0 and old[start - 1] == "\r"  # no position lies within a CRLF
        kept = _shared_start(old[start:][::-1], new[start:][::-1])
        kept -= kept > 0 and old[-kept] == "\n"
        change = {"range": self._text.range(start, len(old) - kept), "text": new[start : len(new) - kept]}
        self._wire.change(uri, version, change)
        self._text = Text(new, self._encoding)
        self.counts["edits"] += 1
        return start

    def _position(self, spot):
        rng, text, chance = self._rng, self._text, self._rng.random()
        if chance < 0.1:  # perhaps outside the text, or inside a character
            return {"line": rng.randrange(len(text.lines) + 2), "character": rng.choice([1, 3, 5, 2**31 - 1])}
        offset = max(0, spot + rng.randint(-12, 12)) if chance < 0.5 else rng.randint(0, len(text.text))
        following = re.compile(rng.choice([r"", r"\S", r"\w", r"\b[A-Za-z_]", r"(?<=\w\()"])).search(
            text.text, offset
        )
        return text.position(following.start() if following else len(text.text))

    def _ask(self, uri, methods, spot=0):
        asked = []
        for method in methods:
            params = parameters(method, uri, self._position(spot), self._position(spot), self._rng)
            asked.append((self._wire.ask(method, params=params), method, params, self._text))
        return asked

    async def _collect(self, asked, may_be_overtaken=False):
        for number, method, params, text in asked:
            reply = await self._wire.reply(number)
            self.counts["requests"] += 1
            try:
                if error := reply.get("error"):
                    is_refusal = error["code"] == REFUSED and method.lower().endswith("rename")
                    require(is_refusal, error["message"])
                elif result := reply["result"]:
                    self.answered[method] += 1
                    check_answer(text, method, result)
                    if method == "workspace/executeCommand" and not may_be_overtaken:
                        await self._hover_on_assembly(Path(result["path"]), result["text"])
            except WrongAnswerError as wrong:
                details = f"{self._encoding} {json.dumps(params)} {json.dumps(reply)[:3000]}"
                self.findings.append(Finding(self._seed, f"{method}: {wrong}", details, text.text))

    async def _hover_on_assembly(self, path, assembly):
        text = Text(assembly, self._encoding)
        # Timing decides whether there is a stale assembly, so this must leave the campaign's numbers alone.
        place = text.position(random.Random(assembly).randint(0, len(assembly)))
        reply = await self._wire.request("textDocument/hover", params=at(path.as_uri(), **place))
        self.counts["requests"] += 1
        require("result" in reply, f"hover on the assembly: {reply.get('error')}")
        check_places(text, reply["result"])

    async def _check_notifications(self, uri, version):
        try:
            check_places(self._text, await self._wire.diagnostics(uri, version))
        except WrongAnswerError as wrong:
            self._found(f"diagnostics: {wrong}", self._encoding)
        faults = [each for each in self._wire.notifications("window/showMessage") if each["type"] == 1]
        for each in faults + self._wire.notifications("window/logMessage"):
            self._found("the server reported a fault", each["message"])
        self._wire.received.clear()
