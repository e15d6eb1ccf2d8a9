"""An agent reads the repository and gives verdicts. finchmem chooses what it is asked, and confirms its evidence."""
