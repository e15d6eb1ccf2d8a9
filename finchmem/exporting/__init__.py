"""Writing facts into the rule files of agents that have no hooks."""
