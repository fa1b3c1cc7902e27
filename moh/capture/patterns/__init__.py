"""The shapes in which people state something lasting without saying that it is. One function a shape."""
