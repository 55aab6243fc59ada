"""Installs Moutons into .venv, repairs that, and starts it, for run.py. It uses only the standard library."""
