"""What each release wrote, and the proof that this build opens it."""
