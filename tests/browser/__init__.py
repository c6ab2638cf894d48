"""Tests that drive the course in a real browser."""
