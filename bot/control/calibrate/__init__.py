"""Making a profile of a client, from play or from screenshots."""
