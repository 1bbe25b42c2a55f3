"""Full speed on a client that we know: clicking goes on while the client is still drawing."""
