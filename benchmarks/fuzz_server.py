"""Ask a real server for every feature, at random positions of damaged programs.

    python benchmarks/fuzz_server.py --servers 15 --programs 18 ../shared/suites

The programs are the examples, the generator's, and those of up to 12,000 bytes in the folders given.
Each is edited twelve times. A finding is a missing response, an internal error, a logged fault, a place
outside the text, or edits that overlap. `--seed N --servers 1` repeats the server of a finding.
"""

import argparse
import asyncio
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from protocol.every_request import REQUESTS
from protocol.fuzzing import Campaign, source_files


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="*", type=Path, help="more programs to start from")
    parser.add_argument("--seed", type=int, default=0, help="of the first server")
    parser.add_argument("--servers", type=int, default=12)
    parser.add_argument("--programs", type=int, default=20, help="for each server")
    parser.add_argument("--keep", type=Path, help="a folder for the text of each finding")
    arguments = parser.parse_args()
    for folder in arguments.folders:
        if not folder.is_dir():
            parser.error(f"{folder} is not a folder")
    campaign, shown = Campaign(source_files(arguments.folders)), 0
    for seed in range(arguments.seed, arguments.seed + arguments.servers):
        asyncio.run(campaign.run(seed, arguments.programs))
        for finding in campaign.findings[shown:]:
            shown += 1
            print(f"finding {shown}, seed {seed}: {finding.what}\n    {finding.details}")
            if arguments.keep:
                arguments.keep.mkdir(parents=True, exist_ok=True)
                (arguments.keep / f"{shown}.sy").write_bytes(finding.text.encode())
        print(f"seed {seed}: {campaign.counts['requests']:,} requests so far", flush=True)
    for method in REQUESTS:
        print(f"{campaign.answered[method]:8,} answers that were not empty to {method}")
    print(", ".join(f"{count:,} {name}" for name, count in campaign.counts.items()), end=", ")
    print(f"{shown:,} findings")
    return int(shown > 0)


if __name__ == "__main__":
    sys.exit(main())
