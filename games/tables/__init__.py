"""Live tables: the move log, the sockets and the clocks."""
