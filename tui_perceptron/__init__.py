"""Understand the perceptron in a terminal."""
