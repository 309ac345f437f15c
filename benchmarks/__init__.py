"""Measurements, each as ratios from one run: `python run.py bench [NAME ...]`."""
