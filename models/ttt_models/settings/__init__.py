"""What can be chosen: each setting's type and range, a whole choice of them, and the printer that they describe."""
