"""What joins the apps: the home screen, `me`, and the page after a match."""
