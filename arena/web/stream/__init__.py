"""What viewers are shown: the screen, the log and the charts."""
