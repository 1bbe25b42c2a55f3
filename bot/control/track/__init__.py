"""The tracker: the one account of what is on the board, under play and assist alike."""
