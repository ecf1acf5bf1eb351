"""What a finished match says of each seat. Pure, so that the simulation runs this very code."""
