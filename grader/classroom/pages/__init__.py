"""The pages that marking writes: offline, without scripts, and with every text escaped."""
