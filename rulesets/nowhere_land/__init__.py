"""Nowhere Land: pools of d6, three kinds of harm, and reactions to every blow."""
