"""What each thing looks like. A design is a function that draws on a sketch."""
