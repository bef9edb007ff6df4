"""Private copies of the real servers on loopback ports, for the demo, the tests and the bench."""
