"""The perceptron itself: data, settings, the learning loop and its record."""
