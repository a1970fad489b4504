"""The pages under Search."""
