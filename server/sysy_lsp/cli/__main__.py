"""`python -m sysy_lsp.cli` is `sysy-lsp`."""

import sys

from sysy_lsp.cli.main import main

sys.exit(main())
