"""What a player's games show: a review of one, and what many add up to."""
