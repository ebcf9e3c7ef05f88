"""Models × maps × seeds. One coordinator owns the folder and the cap; each episode is a process."""
