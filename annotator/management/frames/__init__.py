"""Commands for frames of who must do what."""
