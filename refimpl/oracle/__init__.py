"""The oracle: vectors and a runner for other implementations, and a judge of their trees."""
