"""The Rest page: the planner, requests and the log."""
