"""From a session to candidates: the offline rules, a model's view and facts, and the proof of a quote."""
