"""Behind run.py: installs Moutons into .venv, mends that, and starts it. It uses no library, and is not installed."""
