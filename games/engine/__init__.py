"""What all the games share. Pure: no Django, no I/O and no clock."""
