"""The window of the game: finding it, capturing it, and sending it checked inputs."""
