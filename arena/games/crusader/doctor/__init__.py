"""What `arena doctor` asks of the retail game. Play imports none of it."""
