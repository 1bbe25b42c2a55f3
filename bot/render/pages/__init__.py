"""Pages of HTML that load nothing from anywhere. Python says what to show, and scripts draw it."""
