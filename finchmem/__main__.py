"""The `finchmem` command."""

import gc
import sys


def main() -> None:
    gc.set_threshold(200_000)  # a command is short, and makes many objects but few cycles
    # A hook runs before every prompt and must always exit 0, so it bypasses Click and its usage errors.
    if sys.argv[1:2] == ["hook"] and not {"--help", "-h"} & set(sys.argv):
        from finchmem.cli.hook_entry import run_hook

        run_hook(sys.argv[2:])
    else:
        from finchmem.cli.app import run

        status = run(sys.argv[1:])
        gc.freeze()  # or the interpreter walks every object once more on its way out
        sys.exit(status)


if __name__ == "__main__":
    main()
