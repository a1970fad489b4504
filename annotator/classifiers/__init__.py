"""What tagset converters and zero-subject detectors share."""
