"""The loop from screen to mouse."""
