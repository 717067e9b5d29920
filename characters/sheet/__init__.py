"""The sheet. Each part has a module here, with its commands, and a template of that name."""
