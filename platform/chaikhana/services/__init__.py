"""What `chaikhana serve` runs, and where it keeps things. Importing it loads no Django."""
