"""Private rooms: chosen rules, invitations and seats."""
