"""Loading client profiles: what differs between clients is data."""
