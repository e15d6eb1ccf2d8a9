- id: finchmem-sweep
  name: finchmem sweep
  description: Fail when an agent's memory or instruction file has gone stale.
  language: python
  entry: finchmem sweep --here --check
  # A memory goes stale when the code changes, so the hook runs whichever files are staged.
  always_run: true
  pass_filenames: false
