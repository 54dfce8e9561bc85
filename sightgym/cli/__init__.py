"""The `sightgym` command: a file for each subcommand."""
