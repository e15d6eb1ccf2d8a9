"""One check a file: `check(store)` returns its findings. `sweep/checking.py` lists them."""
