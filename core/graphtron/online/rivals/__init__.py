"""The learners that Graphtron is measured against. Each answers as `algorithm.graphtron` does, ties included."""
