"""Sets up `.venv`, and explains how to install a missing package."""
