"""Reports, sanctions and the moderators' desk."""
