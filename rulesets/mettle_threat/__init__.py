"""Mettle & Threat: only players roll, and every roll feeds one of two pools."""
