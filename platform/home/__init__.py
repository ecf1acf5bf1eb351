"""What joins the apps: the home screen, `me`, profiles, watching, export and deletion."""
