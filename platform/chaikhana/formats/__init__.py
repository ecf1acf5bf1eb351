"""A decimal point in every language, since templates also write numbers into SVG."""
