"""An app for tests alone, so that the chronicle and the stream are tested without any game."""
