"""Pages for what tagset converters and zero-subject detectors share."""
