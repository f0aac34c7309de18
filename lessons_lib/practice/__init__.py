"""Predictions and exercises that answer back. docs/contributing.md shows how to write one."""

from lessons_lib.practice.exercise import Slip
from lessons_lib.practice.lesson import Practice
from lessons_lib.practice.prediction import Choice

__all__ = ["Choice", "Practice", "Slip"]
