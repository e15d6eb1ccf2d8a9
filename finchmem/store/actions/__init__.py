"""What accepting a proposal does. Each action edits a `Changes`; only the applier writes."""
