"""The staff's side: the admin site at /desk/ and the calls under /api/v1/desk/."""
