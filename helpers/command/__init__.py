"""The `least-squares-lab` command: opens the course, builds its site, refreshes its outputs."""
